// One straight stretch of an electron or a positron: to its voxel's face, its next hinge, its
// next discrete event or its cut-off, whichever is first. It loses energy continuously.
//
// Progress towards the hinge is counted in steps and that towards the event in mean free paths, so
// both carry over a face into another material or density. Nothing but the straight stretches
// depends on the geometry, which is why Fano's theorem holds exactly.
#pragma once

#include "physics/charged_rates.cl"
#include "steps/boundary.cl"
#include "steps/secondaries.cl"
#include "tally/deposit.cl"

INLINE Int charged_quanta(const Model* model, const Particle* particle) {
  const Int kinetic = quanta_of(model, particle->energy);
  return particle->label == KIND_POSITRON ? kinetic + annihilation_quanta(model) : kinetic;
}

/// A stretch by its mass thickness, and the event at its end.
typedef struct {
  Float thickness;
  Int event;
} Stretch;

/// Ends the stretch early where `left`, used up at `rate` per g/cm2, does not last.
INLINE void end_when_used_up(Stretch* stretch, Float left, Float rate, int event, Mask active) {
  const Mask used_up = active && rate * stretch->thickness > left;
  if (!any_lane(used_up)) return;
  SET(used_up, stretch->thickness, quotient(left, rate));
  SET(used_up, stretch->event, (Int)event);
}

INLINE void fly(Context* context, Particle* particle, Mask active) {
  const Model* model = &context->model;
  const ChargedSetup* charged = &model->setup->charged;
  const Vec from = particle->position;
  const Float energy = particle->energy;
  const Cell cell = cell_at(model, from, active);
  const Box box = cell_box(model, cell, active);
  const Mask arrived = active && particle->medium == UNKNOWN_MEDIUM;
  if (any_lane(arrived)) SET(arrived, particle->medium, medium_in(model, cell, arrived));
  const PaletteEntry medium = contents_of(model, particle->medium, active);

  Mask stops = active && energy <= charged->cutoff;
  const GridPlace place =
      charged_place(model, charged_table_number(medium.material, particle->label), energy);
  const ChargedRates rates = load_charged_rates(model, charged->rates, place.bin, active && !stops);
  const Float into_bin = energy_into_bin(energy);
  if (has(model, FEATURE_RUN_OUT)) {
    const Float range = madd(rates.range_slope, into_bin, rates.range) * medium.inverse_density;
    stops = stops || (active && energy < charged->threshold && range < clearance(box, from));
  }
  SET(stops, particle->event, (Int)EVENT_STOP);
  active = active && !stops;
  if (!any_lane(active)) return;

  // A first guess at the stretch gives the energy at its middle, where the rates are then taken.
  Reach reach = reach_in(box, from, particle->direction, 1e20f);
  Stretch stretch = {reach.distance * medium.density, EVENT_FLIGHT};
  const Float spare = energy - charged->cutoff;
  const Float guess = rates.stopping * lesser(stretch.thickness, particle->to_hinge * rates.step);
  const Float middle = madd(lesser(guess, spare), -0.5f, into_bin);
  const Float stopping = madd(rates.stopping_slope, middle, rates.stopping);
  const Float step = madd(rates.step_slope, middle, rates.step);
  const Float collisions = greater(madd(rates.collisions_slope, middle, rates.collisions), 0.0f);

  const Mask hinges = particle->to_hinge * step < stretch.thickness;
  SET(hinges, stretch.thickness, particle->to_hinge * step);
  SET(hinges, stretch.event, (Int)EVENT_HINGE);
  end_when_used_up(&stretch, particle->to_collision, collisions, EVENT_COLLISION, active);
  end_when_used_up(&stretch, spare, stopping, EVENT_STOP, active);
  const Mask crosses = stretch.event == EVENT_FLIGHT;
  SET(!crosses, reach.distance, stretch.thickness * medium.inverse_density);
  SET(!crosses, reach.axis, (Int)NO_AXIS);

  // The loss is rounded to quanta at random, or the tiny losses in a gas would be biased.
  const Uint bits = random_bits(&particle->random, active);
  const Int before = quanta_of(model, energy);
  const Int loss =
      min(to_int(madd(stopping * stretch.thickness, model->setup->tallies.quanta_per_mev,
                      one_to_two(bits << 16) - (1.0f - 0x1p-17f))),
          before);
  const Vec scored_at =
      moved(from, particle->direction, reach.distance * (one_to_two(bits) - 1.0f));
  // Losses within one voxel go to the same bins, unless a mesh cuts it, and are deposited as one.
  const Mask scores = has(model, FEATURE_CUT_VOXELS) ? active : active && crosses;
  const Int unscored = particle->unscored + loss;
  if (any_lane(scores))
    deposit(model, &context->scores, cell, scored_at, medium.region, unscored, scores);
  SET(active, particle->unscored, scores ? (Int)0 : unscored);

  SET(active, particle->energy, energy_of(model, before - loss));
  SET(active, particle->to_hinge,
      greater(particle->to_hinge - quotient(stretch.thickness, step), 0.0f));
  SET(active, particle->to_collision,
      greater(madd(-collisions, stretch.thickness, particle->to_collision), 0.0f));
  SET(active, particle->event,
      !crosses && particle->energy <= charged->cutoff ? (Int)EVENT_STOP : stretch.event);
  SET(active && crosses, particle->medium, (Int)UNKNOWN_MEDIUM);
  set_vec(active, &particle->position, arrival(box, from, particle->direction, reach));
  leave_world(context, particle, reach.axis, charged_quanta(model, particle),
              active && !holds(world_box(model), particle->position));
}
