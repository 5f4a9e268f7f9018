// One flight of Woodcock tracking: as far as the zone's majorant says, or to the zone's face. At
// its end the local cross sections choose an interaction, or none.
#pragma once

#include "geometry/zones.cl"
#include "steps/boundary.cl"
#include "tally/deposit.cl"
#include "tally/detector.cl"
#include "tally/track.cl"
#include "tally/track_points.cl"

INLINE Int choose_interaction(const Model* model, Particle* photon, Float majorant_path,
                              Mask active) {
  const PaletteEntry medium = contents_of(model, photon->medium, active);
  const CrossSections sums = cross_sections(model, medium.material, photon->energy, active);
  const Float scale = medium.density * majorant_path;
  const Float chance = uniform(&photon->random, active);
  Int event = EVENT_FLIGHT;
  if (has(model, pair)) {
    SET(chance < sums.total * scale && photon->energy > 2 * ELECTRON_MASS_MEV + 1e-4f, event,
        (Int)EVENT_PAIR);
  }
  SET(chance < sums.compton * scale, event, (Int)EVENT_COMPTON);
  if (has(model, rayleigh)) SET(chance < sums.rayleigh * scale, event, (Int)EVENT_RAYLEIGH);
  SET(chance < sums.photoelectric * scale, event, (Int)EVENT_ABSORPTION);
  return event;
}

/// Moves the photon, and returns the axis across which it has left its zone, if it has. One that
/// leaves the world is put on the face only where something needs it there.
INLINE Int move_in_zone(const Model* model, Particle* photon, Box zone, Float limit, Mask is_free,
                        Mask active) {
  const Mask plain = !HAS_fine_positions && !has(model, periodic) ? active && is_free : NO_LANES;
  const bool is_watched =
      has(model, track_tallies) || has(model, point_tallies) || has(model, detectors);
  Int axis = NO_AXIS;
  if (any_lane(plain)) {
    const Vec end = moved(photon->position, photon->direction, limit);
    const Mask leaves = plain && !holds(world_box(model), end);
    if (any_lane(leaves)) {
      const Reach reach = reach_of(photon, world_box(model), 1e30f);
      SET(leaves, axis, reach.axis);
      if (is_watched) travel(photon, world_box(model), reach, leaves);
    }
    set_vec(is_watched ? plain && !leaves : plain, &photon->position, end);
  }
  if (any_lane(active && !plain)) {
    const Reach reach = reach_of(photon, zone, limit);
    travel(photon, zone, reach, active && !plain);
    SET(!plain, axis, reach.axis);
  }
  return axis;
}

INLINE void fly(Context* context, Particle* photon, Mask active) {
  const Model* model = &context->model;
  const Vec from = photon->position;
  const Mask is_free = flies_freely(model, from, photon->direction);
  const Zone zone = zone_for(model, from, is_free, active);
  const Float majorant_path =
      load_float(model->tables, model->setup->geometry.free_paths,
                 zone.free_paths + photon_place(model, photon->energy).bin, active);
  Float limit = majorant_path * free_paths(&photon->random, active);
  // A flight has no memory, so one that would take too many samples may pause instead.
  const Mask thin = has(model, point_tallies) ? is_thin(model, zone, active) : NO_LANES;
  const Mask pauses = has(model, point_tallies) ? limit > longest_sampled(model, thin) : NO_LANES;
  SET(pauses, limit, longest_sampled(model, thin));
  const Int axis = move_in_zone(model, photon, zone_box(zone), limit, is_free, active);
  const Vec to = photon->position;
  score_tracks(model, &context->scores, photon, from, zone.medium, active);
  score_points(model, &context->scores, photon, from, thin, active);

  const Mask crossed = active && axis != NO_AXIS;
  const Mask collides = active && !crossed && !pauses;
  if (any_lane(collides)) {
    expect_deposit(model, &context->scores, to, collides);
    SET(collides, photon->medium, medium_in_zone(model, zone, to, true, collides));
    const Int event = choose_interaction(model, photon, majorant_path, collides);
    SET(collides, photon->event, event);
  }
  const Mask outside = has(model, many_zones) ? crossed && !holds(world_box(model), to) : crossed;
  const Mask escaped =
      leave_world(context, photon, axis, quanta_of(model, photon->energy), outside);
  if (has(model, inner_detectors))
    score_detectors(model, &context->scores, photon, KIND_PHOTON, from, to, active);
  if (has(model, detectors)) SET(escaped, photon->event, (Int)EVENT_ESCAPE);
}
