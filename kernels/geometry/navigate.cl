// The navigator: all that steps, sources and tallies know of the geometry.
//
// A photon flies through zones, and asks what is there only where it collides. An electron goes
// from one volume to the next, each of one medium.
#pragma once

#include "geometry/solids/bodies.cl"
#include "geometry/travel.cl"
#include "geometry/voxels/zones.cl"

/// What is at a point. The cell is the grid's, whatever it holds.
typedef struct {
  Cell cell;
  Int medium;
  PaletteEntry contents;
} Place;

INLINE Place place_of(const Model* model, Cell cell, Int medium, Mask active) {
  return (Place){cell, medium, contents_of(model, medium, active)};
}

/// Of the voxel at a point, whatever solid may lie over it.
INLINE PaletteEntry voxel_contents(const Model* model, Vec at, Mask active) {
  return contents_of(model, medium_in(model, cell_at(model, at, active), active), active);
}

/// The medium that a particle is about to move through.
INLINE Int locate(const Model* model, const Particle* particle, Mask active) {
  const Int voxel = medium_in(model, cell_at(model, particle->position, active), active);
  if (!has(model, solids)) return voxel;
  const Int solid = solids_ahead(model, particle, 0.0f, active).medium;
  return solid >= 0 ? solid : voxel;
}

/// One of many points of a photon's flight, whose medium is negative where it may change.
INLINE Place place_along(const Model* model, Int medium, Vec at, Mask active) {
  const Cell cell = cell_at(model, at, active);
  const Int voxel = medium_read_once(model, cell, active);
  return place_of(model, cell, has(model, solids) ? medium >= 0 ? medium : voxel : voxel, active);
}

/// For a particle that knows its medium.
INLINE Place own_place(const Model* model, const Particle* particle, Mask active) {
  return place_of(model, cell_at(model, particle->position, active), particle->medium, active);
}

/// The space of one medium around a particle.
typedef struct {
  Place place;
  Box box;
  Reach surface;  // the next, straight ahead
} Volume;

/// Gives the particle its medium too.
INLINE Volume volume_of(const Model* model, Particle* particle, Mask active) {
  const Cell cell = cell_at(model, particle->position, active);
  const Box box = cell_box(model, cell, active);
  const Mask arrived = has(model, solids) ? active : active && particle->medium == UNKNOWN_MEDIUM;
  if (any_lane(arrived)) SET(arrived, particle->medium, medium_in(model, cell, arrived));
  Reach surface = reach_of(particle, box, 1e20f);
  if (has(model, solids)) {
    const Insert insert = solids_ahead(model, particle, surface.distance, active);
    SET(insert.medium >= 0, particle->medium, insert.medium);
    SET(insert.distance < surface.distance, surface.axis, (Int)NO_AXIS);
    surface.distance = insert.distance;
  }
  return (Volume){place_of(model, cell, particle->medium, active), box, surface};
}

/// Whether all surfaces are farther than `range`.
INLINE Mask is_safe(const Model* model, const Volume* volume, const Particle* particle, Float range,
                    Mask active) {
  const Whereabouts here = whereabouts(volume->box, particle);
  active = active && range < clearance(here.box, here.at);
  if (!has(model, solids) || !any_lane(active)) return active;
  return clearance_from_solids(model, particle, range, active) == range && active;
}

/// How far a tube stays within the particle's medium, up to `most`. Its axis runs `along` from
/// `inwards` of the particle, which is near its wall. Unless it `may_leave` the voxel, it stays in
/// that.
INLINE Float room_in_tube(const Model* model, const Volume* volume, const Particle* particle,
                          Vec inwards, Vec along, Float most, Mask may_leave, Mask active) {
  const Zone zone =
      zone_of(model, particle->position, has(model, many_zones) ? NO_LANES : ALL_LANES, active);
  const Mask in_solid = has(model, solids)
                            ? particle->medium != medium_in(model, volume->place.cell, active)
                            : NO_LANES;
  Box box = volume->box;
  set_vec(may_leave && (in_solid || zone.medium == particle->medium), &box.low, zone_box(zone).low);
  set_vec(may_leave && (in_solid || zone.medium == particle->medium), &box.high,
          zone_box(zone).high);
  const Float radius = 1.3f * root(inner(inwards, inwards));
  const Vec wall = scaled((Vec){positive_root(madd(-along.x, along.x, 1.0f)),
                                positive_root(madd(-along.y, along.y, 1.0f)),
                                positive_root(madd(-along.z, along.z, 1.0f))},
                          radius);
  const Box core = {moved(box.low, wall, 1.0f), difference(box.high, wall)};
  const Vec axis = moved(particle->position, inwards, 1.0f);
  active = active && holds(core, axis);
  Float room = 0.999f * reach_in(core, axis, along, most).distance;
  if (has(model, solids) && any_lane(active))
    room = clearance_from_solids(model, particle, madd(2.0f, radius, room), active) - 2.0f * radius;
  return active ? room : (Float)0.0f;
}

/// Moves a place to another point of its medium.
INLINE void relocate(const Model* model, Place* place, Vec at, Mask active) {
  const Cell cell = cell_at(model, at, active);
  SET(active, place->cell.x, cell.x);
  SET(active, place->cell.y, cell.y);
  SET(active, place->cell.z, cell.z);
}

/// Where a solid holds the photon, makes that its zone. Returns how far the zone is sure to hold:
/// to a solid's surface, or `limit`.
INLINE Float zone_among_solids(const Model* model, const Particle* photon, Zone* zone, Float limit,
                               Mask* in_solid, Mask active) {
  const Insert insert = solids_ahead(model, photon, limit, active);
  *in_solid = insert.medium >= 0;
  SET(*in_solid, zone->medium, insert.medium);
  SET(*in_solid, zone->free_paths, insert.free_paths);
  return insert.distance;
}

/// A flight by Woodcock's method, which ends at a solid's surface if not before.
typedef struct {
  Zone zone;
  Float majorant_path, limit;
  Mask pauses;  // it ends at the limit without a collision
} Flight;

/// For so many majorant free paths, each shortened by a factor.
INLINE Flight plan_flight(const Model* model, const Particle* photon, Mask is_free, Float paths,
                          Float factor, Mask active) {
  Flight flight = {zone_of(model, photon->position, is_free, active)};
  const Float outside = majorant_path_in(model, flight.zone, photon->energy, active) * factor;
  flight.majorant_path = outside;
  flight.limit = outside * paths;
  if (!has(model, solids)) return flight;
  if (!has(model, dwells))
    active =
        active && heads_for_insert(&model->setup->geometry, photon->position, photon->direction);
  if (!any_lane(active)) return flight;
  Mask in_solid;
  Float clear = zone_among_solids(model, photon, &flight.zone, greater(flight.limit, outside),
                                  &in_solid, active);
  if (any_lane(in_solid)) {
    SET(in_solid, flight.majorant_path,
        majorant_path_in(model, flight.zone, photon->energy, in_solid) * factor);
    flight.limit = flight.majorant_path * paths;
    // Where a flight pauses must not depend on its own random length.
    SET(in_solid, clear, lesser(clear, outside));
  }
  flight.pauses = clear < flight.limit;
  flight.limit = lesser(flight.limit, clear);
  return flight;
}

/// To the end of the reach: within the volume, or just beyond its surface.
INLINE void move_in_volume(const Volume* volume, Particle* particle, Reach reach, Mask active) {
  travel(particle, volume->box, reach, active);
}

/// Moves a photon by `limit` or to the end of its zone, and returns the axis across which it has
/// left that, if it has. One that leaves the world is put on the face only if `to_face`.
INLINE Int move_in_zone(const Model* model, Particle* photon, Zone zone, Float limit, Mask is_free,
                        bool to_face, Mask active) {
  const Mask plain = !HAS_fine_positions && !has(model, periodic) ? active && is_free : NO_LANES;
  Int axis = NO_AXIS;
  if (any_lane(plain)) {
    const Vec end = moved(photon->position, photon->direction, limit);
    const Mask leaves = plain && !holds(world_box(model), end);
    if (any_lane(leaves)) {
      const Reach reach = reach_of(photon, world_box(model), 1e30f);
      SET(leaves, axis, reach.axis);
      if (to_face) travel(photon, world_box(model), reach, leaves);
    }
    set_vec(to_face ? plain && !leaves : plain, &photon->position, end);
  }
  if (any_lane(active && !plain)) {
    const Reach reach = reach_of(photon, zone_box(zone), limit);
    travel(photon, zone_box(zone), reach, active && !plain);
    SET(!plain, axis, reach.axis);
  }
  return axis;
}

/// Moves a ray by `limit`, or just beyond the box.
INLINE Reach pass_through(Box box, Particle* ray, Float limit, Mask active) {
  const Reach reach = reach_of(ray, box, limit);
  travel(ray, box, reach, active);
  return reach;
}

/// A length of a ray within one medium.
typedef struct {
  Float length;
  Int medium;
} Chord;

#if WIDTH == 1
/// Moves a ray by `limit`, or to where the medium may change. `zone` is that of the last chord.
INLINE Chord next_chord(const Model* model, Zone* zone, Particle* ray, float limit) {
  if (!holds(zone_box(*zone), ray->position))
    *zone = zone_of(model, ray->position, !has(model, many_zones), 1);
  Zone own = *zone;
  Box box = zone_box(own);
  Mask in_solid;
  if (has(model, solids)) limit = zone_among_solids(model, ray, &own, limit, &in_solid, 1);
  if (own.medium < 0) {
    const Cell cell = cell_at(model, ray->position, 1);
    box = cell_box(model, cell, 1);
    own.medium = medium_in(model, cell, 1);
  }
  return (Chord){pass_through(box, ray, limit, 1).distance, own.medium};
}
#endif
