// What happens to a particle that has crossed the world's outer face.
#pragma once

#include "steps/context.cl"

/// Wraps it round a periodic world, or scores its `quanta` as escaped and empties its slot.
/// Returns the lanes that escaped.
INLINE Mask leave_world(Context* context, Particle* particle, Int axis, Int quanta, Mask outside) {
  if (!any_lane(outside)) return NO_LANES;
  if (has(&context->model, periodic)) {
    wrap_round(world_box(&context->model), particle, outside);
    return NO_LANES;
  }
  add_to_total(&context->scores, TOTAL_ESCAPED + face_crossed(axis, particle->direction), quanta,
               weight_of(particle), outside);
  SET(outside, particle->event, (Int)EVENT_BIRTH);
  return outside;
}
