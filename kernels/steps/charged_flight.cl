// One straight stretch of an electron or a positron: to its voxel's face, its next hinge, its
// next discrete event or its cut-off, whichever is first. It loses energy continuously.
//
// Progress towards the hinge is counted in steps and that towards the event in mean free paths, so
// both carry over a face into another material or density. Nothing but the straight stretches
// depends on the geometry, which is what Fano's theorem asks.
#pragma once

#include "physics/charged_rates.cl"
#include "steps/boundary.cl"
#include "steps/secondaries.cl"
#include "tally/charged_fluence.cl"
#include "tally/detector.cl"

INLINE Int charged_quanta(const Model* model, const Particle* particle) {
  const Int kinetic = quanta_of(model, particle->energy);
  return kind_of(model, particle) == KIND_POSITRON ? kinetic + annihilation_quanta(model) : kinetic;
}

/// Whether a particle under the threshold has too little range left to leave its voxel.
INLINE Mask is_trapped(const Model* model, const Particle* particle, Box voxel, PaletteEntry medium,
                       ChargedRates rates) {
  if (!has(model, run_out)) return NO_LANES;
  const Float range = madd(rates.range_slope, energy_into_bin(particle->energy), rates.range);
  const Whereabouts here = whereabouts(voxel, particle);
  return particle->energy < model->setup->charged.threshold &&
         range * medium.inverse_density < clearance(here.box, here.at);
}

/// A stretch by its mass thickness, the event at its end, and the rates along it, for each g/cm2.
typedef struct {
  Float thickness;
  Int event;
  Float stopping, step, collisions;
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

/// Takes the stretch's loss from the particle, and scores it at a random point of the `length`.
/// Losses within one voxel go to the same bins, unless a mesh cuts it, and are deposited as one.
INLINE void lose_along(Context* context, Particle* particle, Stretch stretch, Float length,
                       Site site, Mask active) {
  const Model* model = &context->model;
  // The loss is rounded to quanta at random, or the tiny losses in a gas would be biased.
  const Uint bits = random_bits(&particle->random, active);
  const Float rounding = one_to_two(bits << 16) - (1.0f - 0x1p-17f);
  const Int before = quanta_of(model, particle->energy);
  const Int loss = min(to_int(madd(stretch.stopping * stretch.thickness,
                                   model->setup->tallies.quanta_per_mev, rounding)),
                       before);
  site.at = moved(site.at, particle->direction, length * (one_to_two(bits) - 1.0f));
  score_stretch(model, &context->scores, particle, site,
                madd(energy_of(model, loss), 1.0f - one_to_two(bits), particle->energy), length,
                active);

  const Mask scores = has(model, cut_voxels) ? active : active && stretch.event == EVENT_FLIGHT;
  const Int unscored = particle->unscored + loss;
  site.energy_left = energy_of(model, before - loss);
  if (any_lane(scores)) deposit(model, &context->scores, particle, site, unscored, scores);
  SET(active, particle->unscored, scores ? (Int)0 : unscored);
  SET(active, particle->energy, energy_of(model, before - loss));
}

/// Counts the stretch towards the hinge and the next discrete event, and names what comes next.
INLINE void count_down(const Model* model, Particle* particle, Stretch stretch, Mask active) {
  SET(active, particle->to_hinge,
      greater(particle->to_hinge - moderate_quotient(stretch.thickness, stretch.step), 0.0f));
  SET(active, particle->to_collision,
      greater(madd(-stretch.collisions, stretch.thickness, particle->to_collision), 0.0f));
  const Mask crosses = stretch.event == EVENT_FLIGHT;
  const Mask spent = !crosses && particle->energy <= model->setup->charged.cutoff;
  SET(active, particle->event, spent ? (Int)EVENT_STOP : stretch.event);
  SET(active && crosses, particle->medium, (Int)UNKNOWN_MEDIUM);
}

INLINE void fly(Context* context, Particle* particle, Mask active) {
  const Model* model = &context->model;
  const ChargedSetup* charged = &model->setup->charged;
  const Cell cell = cell_at(model, particle->position, active);
  const Box voxel = cell_box(model, cell, active);
  const Mask arrived = active && particle->medium == UNKNOWN_MEDIUM;
  if (any_lane(arrived)) SET(arrived, particle->medium, medium_in(model, cell, arrived));
  const PaletteEntry medium = contents_of(model, particle->medium, active);

  const Mask spent = particle->energy <= charged->cutoff;
  const Int row =
      charged_place(model, charged_table_number(medium.material, kind_of(model, particle)),
                    particle->energy)
          .bin;
  const ChargedRates rates =
      load_charged_rates(model->tables, charged->rates, row, active && !spent);
  const Mask stops = active && (spent || is_trapped(model, particle, voxel, medium, rates));
  SET(stops, particle->event, (Int)EVENT_STOP);
  active = active && !stops;
  if (!any_lane(active)) return;

  Reach reach = reach_of(particle, voxel, 1e20f);
  const Stretch stretch =
      next_stretch(model, particle, rates, reach.distance * medium.density, active);
  const Mask ends_inside = stretch.event != EVENT_FLIGHT;
  SET(ends_inside, reach.distance, stretch.thickness * medium.inverse_density);
  SET(ends_inside, reach.axis, (Int)NO_AXIS);

  lose_along(context, particle, stretch, reach.distance,
             (Site){cell, particle->position, medium.region}, active);
  count_down(model, particle, stretch, active);
  const Vec from = particle->position;
  travel(particle, voxel, reach, active);
  const Mask escaped = leave_world(context, particle, reach.axis, charged_quanta(model, particle),
                                   active && !holds(world_box(model), particle->position));
  if (!has(model, particle_filters)) return;
  Vec to = particle->position;
  set_vec(escaped, &to, moved(to, particle->direction, FAR_AWAY));
  score_detectors(model, &context->scores, particle, kind_of(model, particle), from, to, active);
}
