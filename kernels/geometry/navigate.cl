// The navigator: all that steps, sources and tallies know of the geometry.
//
// A photon flies through zones, and asks what is there only where it collides. An electron goes
// from one volume to the next, each of one medium.
#pragma once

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

INLINE Place locate(const Model* model, Vec at, Mask active) {
  const Cell cell = cell_at(model, at, active);
  return place_of(model, cell, medium_in(model, cell, active), active);
}

/// The same for one of many points along a line, to which nothing comes back.
INLINE Place locate_in_passing(const Model* model, Vec at, Mask active) {
  const Cell cell = cell_at(model, at, active);
  return place_of(model, cell, medium_read_once(model, cell, active), active);
}

/// For a particle that knows its medium.
INLINE Place own_place(const Model* model, const Particle* particle, Mask active) {
  return place_of(model, cell_at(model, particle->position, active), particle->medium, active);
}

/// The space of one medium around a particle.
typedef struct {
  Place place;
  Box box;
} Volume;

/// Gives the particle its medium too.
INLINE Volume volume_of(const Model* model, Particle* particle, Mask active) {
  const Cell cell = cell_at(model, particle->position, active);
  const Box box = cell_box(model, cell, active);
  const Mask arrived = active && particle->medium == UNKNOWN_MEDIUM;
  if (any_lane(arrived)) SET(arrived, particle->medium, medium_in(model, cell, arrived));
  return (Volume){place_of(model, cell, particle->medium, active), box};
}

/// No surface is nearer than this.
INLINE Float safety(const Volume* volume, const Particle* particle) {
  const Whereabouts here = whereabouts(volume->box, particle);
  return clearance(here.box, here.at);
}

/// To the next surface, straight ahead.
INLINE Reach distance_to_surface(const Volume* volume, const Particle* particle) {
  return reach_of(particle, volume->box, 1e20f);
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

/// Moves a point of a ray by `limit`, or just beyond the box.
INLINE Reach pass_through(Box box, Vec* at, Vec direction, Float limit, Mask active) {
  const Reach reach = reach_in(box, *at, direction, limit);
  set_vec(active, at, arrival(box, moved(*at, direction, reach.distance), direction, reach.axis));
  return reach;
}

/// A length of a ray within one medium.
typedef struct {
  Reach reach;
  Int medium;
} Chord;

#if WIDTH == 1
/// Moves a point of a ray by `limit`, or to where the medium may change. `zone` is that of the last
/// chord.
INLINE Chord next_chord(const Model* model, Zone* zone, Vec* at, Vec direction, float limit) {
  if (!holds(zone_box(*zone), *at)) *zone = zone_of(model, *at, !has(model, many_zones), 1);
  Box box = zone_box(*zone);
  int medium = zone->medium;
  if (medium < 0) {
    const Cell cell = cell_at(model, *at, 1);
    box = cell_box(model, cell, 1);
    medium = medium_in(model, cell, 1);
  }
  return (Chord){pass_through(box, at, direction, limit, 1), medium};
}
#endif
