// A divergent beam so wide that it is quicker to emit evenly and keep what meets the field.
#pragma once

#include "source/beam.cl"

INLINE Ray emit_wide_field(const Model* model, const SourcePlan* source, Random* random,
                           Mask active) {
  const BeamPlan* beam = &source->beam;
  const Vec aim = vec_of(beam->aim);
  const Vec u = vec_of(beam->aim_u);
  const Vec v = vec_of(beam->aim_v);
  const Vec normal = outer(u, v);
  Ray ray = {vec_of(beam->origin)};
  for (Mask open = active; any_lane(open);) {
    const Vec direction = isotropic_direction(random, open);
    const Float reach = quotient(inner(aim, normal), inner(direction, normal));
    const Vec offset = difference(scaled(direction, reach), aim);
    const Float a2 = square(quotient(inner(offset, u), inner(u, u)));
    const Float b2 = square(quotient(inner(offset, v), inner(v, v)));
    const Mask meets = emits(source, ROUND_FIELD) ? a2 + b2 < 1.0f : a2 < 1.0f && b2 < 1.0f;
    set_vec(open, &ray.direction, scaled(direction, reach < 0.0f ? (Float)-1.0f : (Float)1.0f));
    open = open && !meets;
  }
  return ray;
}
