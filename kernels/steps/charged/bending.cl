// What a magnetic field adds to a stretch: a corner at which it may end, whole turns of the helix
// in one go, and an end to orbits that meet nothing.
#pragma once

#include "physics/charged_rates.cl"
#include "physics/lorentz.cl"
#include "steps/boundary.cl"

/// In g/cm3. Matter that is lighter than the first may hold many turns, and under the second it
/// holds them for ever.
#define SPIRALS_UNDER 0.01f
#define AS_GOOD_AS_VACUUM 1e-6f

typedef struct {
  Float side;        // its length at the stretch's mean energy
  Mask at_corner;    // unless the stretch ends sooner
  Mask skips;        // it is whole turns of the helix
  Float per_radian;  // at its start
} Bend;

#if BENDS

/// The first corner is anywhere along a side, whose direction is the helix's at its middle.
INLINE void start_polygon(const Model* model, Particle* particle, Mask active) {
  const Float ahead = uniform(&particle->random, active);
  SET(active, particle->to_turn, ahead);
  SET(active, particle->idle_sides, (Int)0);
  set_vec(active, &particle->direction,
          turned_at_corner(field_of(model), particle->direction, kind_of(model, particle),
                           particle->energy, ahead - 0.5f));
}

INLINE Vec true_direction(const Model* model, const Particle* particle) {
  return turned_at_corner(field_of(model), particle->direction, kind_of(model, particle),
                          particle->energy, 0.5f - particle->to_turn);
}

/// From the particle to the helix's axis, for each cm of a radian's path.
INLINE Vec to_axis(const Model* model, const Particle* particle) {
  return outer(axis_of_turning(field_of(model), kind_of(model, particle)), particle->direction);
}

/// The path of as many whole turns as stay in its medium, and end before `free`; 0 for none.
ROUTINE Float whole_turns(const Model* model, const Particle* particle, const Volume* volume,
                          Float per_radian, Float free, Float loss_a_cm, Mask active) {
  const Vec along = vec_of(field_of(model)->along);
  const Float pitch = inner(particle->direction, along);
  const Vec inwards = scaled(to_axis(model, particle), per_radian);
  const Float room = room_in_tube(model, volume, particle, inwards,
                                  scaled(along, pitch < 0.0f ? (Float)-1.0f : (Float)1.0f),
                                  free * fabs(pitch), particle->unscored == 0, active);
  const Float most = lesser(quotient(room, greater(fabs(pitch), 1e-5f)), free);
  const Float turns =
      to_float(to_int(bounded(quotient(most, 2 * M_PI_F * per_radian), 0.0f, 1e6f)));
  const Float middle = madd(-M_PI_F * turns * per_radian, loss_a_cm, particle->energy);
  return fabs(pitch) > 1e-5f ? 2 * M_PI_F * turns * path_a_radian(field_of(model), middle)
                             : (Float)0.0f;
}

/// In gas it looks for room for whole turns only at some corners, since its warp waits meanwhile.
INLINE Mask looks_ahead(Int idle_sides) { return idle_sides < 0 && (-idle_sides & 31) == 12; }

/// Cuts the reach at the next corner, or makes it whole turns.
INLINE Bend bend_reach(const Model* model, const Particle* particle, const Volume* volume,
                       ChargedRates rates, Reach* reach, Mask active) {
  const Field field = field_of(model);
  const PaletteEntry medium = volume->place.contents;
  Bend bend = {.per_radian = path_a_radian(field, particle->energy)};
  const Float spare = particle->energy - model->setup->charged.cutoff;
  const Float guess =
      lesser(reach->distance, particle->to_turn * side_of_polygon(field, bend.per_radian));
  const Float loss = lesser(
      rates.stopping * lesser(guess * medium.density, particle->to_hinge * rates.step), spare);
  bend.side = side_of_polygon(field, path_a_radian(field, madd(loss, -0.5f, particle->energy)));
  bend.at_corner = particle->to_turn * bend.side < reach->distance;
  SET(bend.at_corner, reach->distance, particle->to_turn * bend.side);
  SET(bend.at_corner, reach->axis, (Int)NO_AXIS);

  Mask spirals = active && (Int)field->skips_turns != 0 && medium.density < SPIRALS_UNDER &&
                 (medium.density <= AS_GOOD_AS_VACUUM ||
                  (particle->to_turn == 1.0f && looks_ahead(particle->idle_sides)));
  if (!any_lane(spirals)) return bend;
  const Float before_event =
      lesser(particle->to_hinge * rates.step,
             lesser(quotient(particle->to_collision, greater(rates.collisions, 1e-9f)),
                    quotient(spare, greater(rates.stopping, 1e-9f))));
  const Float free = lesser(0.7f * before_event * medium.inverse_density, 1e12f);
  spirals = spirals && free > 2 * M_PI_F * bend.per_radian;
  if (!any_lane(spirals)) return bend;
  const Float path = whole_turns(model, particle, volume, bend.per_radian, free,
                                 rates.stopping * medium.density, spirals);
  bend.skips = spirals && path > 0.0f;
  bend.at_corner = bend.at_corner && !bend.skips;
  SET(bend.skips, reach->distance, path);
  SET(bend.skips, reach->axis, (Int)NO_AXIS);
  return bend;
}

/// Moves it along the field, and towards the axis by as much as its radius has shrunk. The
/// segment's point goes to the helix.
INLINE void skip_turns(const Model* model, Particle* particle, Bend bend, Segment* segment,
                       Mask active) {
  const Vec along = vec_of(field_of(model)->along);
  const Vec forward = scaled(along, inner(particle->direction, along));
  const Vec inwards = to_axis(model, particle);
  const Float gone = inner(difference(segment->at, segment->from), segment->direction);
  const Angle phase = angle_of_turns(one_to_two(rounding_noise(particle->random)) - 1.5f);
  const Vec on_axis = moved(moved(segment->from, inwards, bend.per_radian), forward, gone);
  set_vec(active, &segment->at,
          moved(on_axis, rotated(inwards, along, phase),
                path_a_radian(field_of(model), segment->energy)));
  relocate(model, &segment->place, segment->at, active);

  const Float shrunk = bend.per_radian - path_a_radian(field_of(model), particle->energy);
  set_vec(active, &particle->position,
          moved(moved(segment->from, forward, segment->length), inwards, shrunk));
}

/// Counts a length towards the next corner, and turns the lanes that are there. Returns those that
/// have circled in vacuum for too long.
INLINE Mask follow_polygon(const Model* model, Particle* particle, Bend bend, Float length,
                           Float density, Mask active) {
  SET(active, particle->to_turn,
      greater(particle->to_turn - moderate_quotient(length, bend.side), 0.0f));
  const Mask in_vacuum = density <= AS_GOOD_AS_VACUUM;
  SET(active && (density >= SPIRALS_UNDER || in_vacuum == (particle->idle_sides < 0)),
      particle->idle_sides, (Int)0);
  active = active && bend.at_corner;
  if (!any_lane(active)) return NO_LANES;
  const Field field = field_of(model);
  set_vec(active, &particle->direction,
          turned_at_corner(field, particle->direction, kind_of(model, particle), particle->energy,
                           1.0f));
  SET(active, particle->to_turn, (Float)1.0f);
  SET(active, particle->idle_sides, particle->idle_sides + (in_vacuum ? (Int)1 : (Int)-1));
  const Mask closed = fabs(inner(particle->direction, vec_of(field->along))) <= 1e-5f &&
                      to_float(particle->idle_sides - 2) * bend.side > 2 * M_PI_F * bend.per_radian;
  return active && (closed || particle->idle_sides > 1000000);
}

#endif
