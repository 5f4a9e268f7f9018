// One straight stretch of an electron or a positron: to the next surface, its next hinge, its
// next discrete event or its cut-off, whichever is first. It loses energy continuously.
//
// Progress towards the hinge is counted in steps and that towards the event in mean free paths, so
// both carry over a face into another material or density. Nothing but the straight stretches
// depends on the geometry, which is what Fano's theorem asks.
#pragma once

#include "physics/charged_rates.cl"
#include "steps/boundary.cl"
#include "steps/charged/bending.cl"
#include "steps/secondaries.cl"

INLINE Int charged_quanta(const Model* model, const Particle* particle) {
  const Int kinetic = quanta_of(model, particle->energy);
  return kind_of(model, particle) == KIND_POSITRON ? kinetic + annihilation_quanta(model) : kinetic;
}

/// Whether a particle under the threshold has too little `range` left, in g/cm2, to leave its
/// volume.
INLINE Mask is_trapped(const Model* model, const Particle* particle, const Volume* volume,
                       Float range, Mask active) {
  return is_safe(model, volume, particle, range * volume->place.contents.inverse_density,
                 active && particle->energy < model->setup->charged.threshold);
}

/// A stretch by its mass thickness, the event at its end, and the rates along it, for each g/cm2.
typedef struct {
  Float thickness;
  Int event;
  Float stopping, step, collisions;
  Mask crosses;  // it ends in another volume
} Stretch;

/// Ends the stretch early where `left`, used up at `rate` per g/cm2, does not last.
INLINE void end_when_used_up(Stretch* stretch, Float left, Float rate, int event, Mask active) {
  const Mask used_up = active && rate * stretch->thickness > left;
  if (!any_lane(used_up)) return;
  SET(used_up, stretch->thickness, quotient(left, rate));
  SET(used_up, stretch->event, (Int)event);
}

/// `to_face` is in g/cm2. A first guess at the stretch gives the energy at its middle, where the
/// rates are then taken.
INLINE Stretch next_stretch(const Model* model, const Particle* particle, ChargedRates rates,
                            Float to_face, Mask active) {
  const Float spare = particle->energy - model->setup->charged.cutoff;
  const Float guess = rates.stopping * lesser(to_face, particle->to_hinge * rates.step);
  const Float middle = madd(lesser(guess, spare), -0.5f, energy_into_bin(particle->energy));
  Stretch stretch = {to_face, EVENT_FLIGHT, madd(rates.stopping_slope, middle, rates.stopping),
                     madd(rates.step_slope, middle, rates.step),
                     greater(madd(rates.collisions_slope, middle, rates.collisions), 0.0f)};

  const Mask hinges = particle->to_hinge * stretch.step < stretch.thickness;
  SET(hinges, stretch.thickness, particle->to_hinge * stretch.step);
  SET(hinges, stretch.event, (Int)EVENT_HINGE);
  end_when_used_up(&stretch, particle->to_collision, stretch.collisions, EVENT_COLLISION, active);
  end_when_used_up(&stretch, spare, stretch.stopping, EVENT_STOP, active);
  return stretch;
}

/// Takes the stretch's loss from the particle. A random point of its `length` stands for it.
INLINE Segment lose_along(const Model* model, Particle* particle, Stretch stretch, Float length,
                          Place place, Mask active) {
  // The loss is rounded to quanta at random, or the tiny losses in a gas would be biased.
  const Uint bits = random_bits(&particle->random, active);
  const Float rounding = one_to_two(bits << 16) - (1.0f - 0x1p-17f);
  const Int before = quanta_of(model, particle->energy);
  const Int loss = min(to_int(madd(stretch.stopping * stretch.thickness,
                                   model->setup->tallies.quanta_per_mev, rounding)),
                       before);
  Segment segment = segment_of(model, particle);
  segment.length = length;
  segment.at = moved(segment.from, segment.direction, length * (one_to_two(bits) - 1.0f));
  segment.energy = madd(energy_of(model, loss), 1.0f - one_to_two(bits), particle->energy);
  segment.place = place;
  segment.energy_left = energy_of(model, before - loss);
  const Int unscored = particle->unscored + loss;
  segment.deposited = (scores_each_loss(model) ? ALL_LANES : stretch.crosses) ? unscored : (Int)0;
  SET(active, particle->unscored, unscored - segment.deposited);
  SET(active, particle->energy, segment.energy_left);
  return segment;
}

/// Counts the stretch towards the hinge and the next discrete event, and names what comes next.
INLINE void count_down(const Model* model, Particle* particle, Stretch stretch, Mask active) {
  SET(active, particle->to_hinge,
      greater(particle->to_hinge - moderate_quotient(stretch.thickness, stretch.step), 0.0f));
  SET(active, particle->to_collision,
      greater(madd(-stretch.collisions, stretch.thickness, particle->to_collision), 0.0f));
  const Mask spent =
      stretch.event != EVENT_FLIGHT && particle->energy <= model->setup->charged.cutoff;
  SET(active, particle->event, spent ? (Int)EVENT_STOP : stretch.event);
  SET(active && stretch.crosses && stretch.event == EVENT_FLIGHT, particle->medium,
      (Int)UNKNOWN_MEDIUM);
}

ROUTINE void fly(Context* context, Particle* particle, Mask active) {
  const Model* model = &context->model;
  const ChargedSetup* charged = &model->setup->charged;
  const Volume volume = volume_of(model, particle, active);
  const PaletteEntry medium = volume.place.contents;

  const Mask spent = particle->energy <= charged->cutoff;
  const Int row =
      charged_place(model, charged_table_number(medium.material, kind_of(model, particle)),
                    particle->energy)
          .bin;
  const ChargedRates rates =
      load_charged_rates(model->tables, charged->rates, row, active && !spent);
  SET(active && spent, particle->event, (Int)EVENT_STOP);
  active = active && !spent;
  if (!any_lane(active)) return;
  const Float range = madd(rates.range_slope, energy_into_bin(particle->energy), rates.range);

  Reach reach = volume.surface;
#if BENDS
  Bend bend = bend_reach(model, particle, &volume, rates, &reach, active);
#endif
  Stretch stretch = next_stretch(model, particle, rates, reach.distance * medium.density, active);
  const Mask ends_inside = stretch.event != EVENT_FLIGHT;
  stretch.crosses = !ends_inside;
#if BENDS
  bend.at_corner = bend.at_corner && !ends_inside;

  stretch.crosses = (stretch.crosses && !(bend.at_corner && medium.density > AS_GOOD_AS_VACUUM)) ||
                    bend.skips || (bend.at_corner && looks_ahead(particle->idle_sides - 1));
#endif
  SET(ends_inside, reach.distance, stretch.thickness * medium.inverse_density);
  SET(ends_inside, reach.axis, (Int)NO_AXIS);

  Segment segment = lose_along(model, particle, stretch, reach.distance, volume.place, active);
  count_down(model, particle, stretch, active);
#if BENDS
  if (any_lane(bend.skips)) skip_turns(model, particle, bend, &segment, bend.skips);
  move_in_volume(&volume, particle, reach, active && !bend.skips);
  const Mask circles =
      follow_polygon(model, particle, bend, reach.distance, medium.density, active && !bend.skips);
  if (any_lane(circles))
    add_to_total(&context->scores, TOTAL_TRAPPED, charged_quanta(model, particle),
                 weight_of(particle), circles);
  SET(circles, particle->event, (Int)EVENT_BIRTH);
#else
  move_in_volume(&volume, particle, reach, active);
#endif
  const Mask confined = is_trapped(model, particle, &volume, range - stretch.thickness,
                                   active && stretch.event == EVENT_HINGE);
  SET(confined, particle->event, (Int)EVENT_STOP);
  Mask escaped = active && !holds(world_box(model), particle->position);
  if (any_lane(escaped))
    escaped = leave_world(context, particle, reach.axis, charged_quanta(model, particle), escaped);
  segment.to = particle->position;
  if (!BENDS) set_vec(escaped, &segment.to, moved(segment.to, segment.direction, FAR_AWAY));
  score(model, &context->scores, CHARGED_STRETCH, &segment, active);
#if BENDS

  if (!some(model, crossings, BY_KIND) || !any_lane(escaped)) return;
  segment = segment_of(model, particle);
  segment.direction = true_direction(model, particle);
  segment.to = moved(segment.from, segment.direction, FAR_AWAY);
  score(model, &context->scores, BEYOND_WORLD, &segment, escaped);
#endif
}
