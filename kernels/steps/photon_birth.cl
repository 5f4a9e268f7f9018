// Fills an empty slot of the photon pass: from the queue, or with a new history. Every history
// starts here, and a charged primary goes straight on to its own queue.
#pragma once

#include "source/source.cl"
#include "steps/secondaries.cl"
#include "tally/detector.cl"

INLINE void start_history(Context* context, Particle* particle, Mask active) {
  const Model* model = &context->model;
  const Primary primary = sample_primary(model, &particle->random, active);
  const Ray ray = primary.ray;
  const Mask charged = has(model, FEATURE_CHARGED_SOURCE) ? primary.kind != KIND_PHOTON : NO_LANES;
  Int quanta = quanta_of(model, primary.energy);
  SET(charged && primary.kind == KIND_POSITRON, quanta, quanta + annihilation_quanta(model));
  add_privately(&context->scores.source, quanta, active);

  Vec start = ray.position;
  Mask enters = active;
  if (has(model, FEATURE_ENTRY)) {
    const Passage passage = passage_through(world_box(model), ray);
    enters = active && passage.enter < passage.leave;
    set_vec(enters, &start, moved(start, ray.direction, passage.enter));
    add_to_total(&context->scores, TOTAL_MISSED, quanta, active && !enters);
  }
  set_vec(enters, &start, clamped_into(world_box(model), start));
  set_vec(active, &particle->position, start);
  set_vec(active, &particle->direction, ray.direction);
  SET(active, particle->energy, primary.energy);
  SET(active, particle->label, (Int)UNSCATTERED);

  set_vec(!enters, &start, moved(start, ray.direction, FAR_AWAY));
  // A little behind the source, so that rounding cannot hide a detector that passes through it.
  const Vec source = moved(ray.position, ray.direction, -1.00001f * ray.behind);
  score_detectors(model, &context->scores, particle, source, start, active && !charged);

  if (has(model, FEATURE_CHARGED_SOURCE)) {
    emit_charged(context, particle, (Emitted){primary.energy, ray.direction}, primary.kind, 0.0f,
                 &quanta, enters && charged);
  }
  SET(enters && !charged, particle->event, (Int)EVENT_FLIGHT);
  if (has(model, FEATURE_SPECTRUM | FEATURE_MANY_SOURCES)) {
    const Mask spent = enters && !charged && primary.energy < model->setup->photons.cutoff;
    if (!any_lane(spent)) return;
    SET(spent, particle->medium, medium_in(model, cell_at(model, start, spent), spent));
    SET(spent, particle->event, (Int)EVENT_ABSORPTION);
  }
}

INLINE void give_birth(Context* context, Particle* particle, Uint ticket, Mask active) {
  const Model* model = &context->model;
  const Work* work = context->work;
  const bool secondaries = has(model, FEATURES_WITH_SECONDARIES);
  Mask queued = secondaries ? active && ticket < work->queued : NO_LANES;
  if (any_lane(queued)) active = active && !is_gap(context, ticket, queued);
  queued = queued && active;

  const Uint number = work->history_low + (ticket - work->queued);
  Random origin = {number, work->history_high + (number < work->history_low ? (Uint)1 : (Uint)0)};
  if (any_lane(queued)) {
    dequeue(work, context->photon_queue, work->photon_ring, ticket, particle, queued);
    SET(queued, origin.value, particle->random.value);
    SET(queued, origin.carry, particle->random.carry);
  }
  start_random(model, particle, origin,
               queued ? (Uint)STREAM_OF_SECONDARY : (Uint)STREAM_OF_HISTORY, active);
  if (any_lane(active && !queued)) start_history(context, particle, active && !queued);
}
