// One flight of Woodcock tracking: as far as the zone's majorant says, or to the zone's face. At
// its end the local cross sections choose an interaction, or none.
#pragma once

#include "geometry/zones.cl"
#include "steps/boundary.cl"
#include "tally/deposit.cl"
#include "tally/detector.cl"
#include "tally/track.cl"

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

INLINE void fly(Context* context, Particle* photon, Mask active) {
  const Model* model = &context->model;
  const Vec from = photon->position;
  const Zone zone = zone_at(model, from, active);
  const Float majorant_path =
      load_float(model->tables, model->setup->geometry.free_paths,
                 zone.free_paths + photon_place(model, photon->energy).bin, active);
  const Reach reach =
      reach_of(photon, zone_box(zone), majorant_path * free_paths(&photon->random, active));
  travel(photon, zone_box(zone), reach, active);
  Vec to = photon->position;
  score_tracks(model, &context->scores, photon, from, active);

  const Mask crossed = active && reach.axis != NO_AXIS;
  const Mask collides = active && !crossed;
  if (any_lane(collides)) {
    expect_deposit(model, &context->scores, to, collides);
    SET(collides, photon->medium, medium_in_zone(model, zone, to, collides));
    const Int event = choose_interaction(model, photon, majorant_path, collides);
    SET(collides, photon->event, event);
  }
  const Mask outside = has(model, many_zones) ? crossed && !holds(world_box(model), to) : crossed;
  const Mask escaped =
      leave_world(context, photon, reach.axis, quanta_of(model, photon->energy), outside);
  set_vec(escaped, &to, moved(to, photon->direction, FAR_AWAY));
  score_detectors(model, &context->scores, photon, from, to, active);
}
