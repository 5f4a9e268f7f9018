// One flight of Woodcock tracking: as far as the zone's majorant says, or to the zone's face. At
// its end the local cross sections choose an interaction, or none.
#pragma once

#include "steps/boundary.cl"
#include "steps/photon/splitting.cl"
#include "steps/photon/windows.cl"

INLINE Int choose_interaction(const Model* model, Particle* photon, Float majorant_path,
                              Mask active) {
  const PaletteEntry medium = contents_of(model, photon->medium, active);
  const CrossSections sums = cross_sections(model, medium.material, photon->energy, active);
  const Float scale = enhanced(model, photon, medium.density * majorant_path, active);
  const Float chance = uniform(&photon->random, active);
  Int event = EVENT_FLIGHT;
  if (has(model, pair)) {
    SET(chance < sums.total * scale && photon->energy > 2 * ELECTRON_MASS_MEV + 1e-4f, event,
        (Int)EVENT_PAIR);
  }
  SET(chance < sums.compton * scale, event, (Int)EVENT_COMPTON);
  SET(chance < sums.rayleigh * scale, event, (Int)EVENT_RAYLEIGH);
  SET(chance < sums.photoelectric * scale, event, (Int)EVENT_ABSORPTION);
  return event;
}

ROUTINE void fly(Context* context, Particle* photon, Mask active) {
  const Model* model = &context->model;
  const Vec from = photon->position;
  const Mask is_free = flies_freely(model, from, photon->direction);
  Flight planned = plan_flight(model, photon, is_free, free_paths(&photon->random, active),
                               shortening(model, photon), active);
  if (HAS_weights && has(model, windows))
    active = keep_in_window(context, photon, &planned, active);
  const Zone zone = planned.zone;
  Float limit = planned.limit;
  Mask thin = NO_LANES;
  const Mask pauses = limit_flight(model, zone, &limit, &thin, active) || planned.pauses;
  const Int axis = move_in_zone(model, photon, zone, limit, is_free, scores_flights(model), active);

  Segment flight = segment_of(model, photon);
  flight.from = from;
  flight.place.medium = zone.medium;
  flight.thin = thin;
  score(model, &context->scores, PHOTON_FLIGHT, &flight, active);

  const Mask crossed = active && axis != NO_AXIS;
  const Mask collides = active && !crossed && !pauses;
  if (any_lane(collides)) {
    SET(collides, photon->medium, medium_in_zone(model, zone, flight.to, true, collides));

    const Int event = choose_interaction(model, photon, planned.majorant_path, collides);
    SET(collides, photon->event, event);
  }
  const Mask outside =
      has(model, many_zones) ? crossed && !holds(world_box(model), flight.to) : crossed;
  const Mask escaped =
      leave_world(context, photon, axis, quanta_of(model, photon->energy), outside);
  if (scores_beyond(model)) SET(escaped, photon->event, (Int)EVENT_ESCAPE);
}
