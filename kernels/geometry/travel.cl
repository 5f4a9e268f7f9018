// Moves a particle within a box.
//
// An electron's step in a metal can be shorter than the spacing of floats. Under fine_positions the
// part of each move that rounding drops is kept, so that such steps add up, and a face is as near
// wherever it lies.
#pragma once

#include "geometry/box.cl"
#include "layout/particle.cl"

/// A box and a point in it, about any origin.
typedef struct {
  Box box;
  Vec at;
} Whereabouts;

INLINE Whereabouts whereabouts(Box box, const Particle* particle) {
#if HAS_fine_positions
  const Vec low = difference(difference(box.low, particle->position), particle->residual);
  const Vec high = difference(difference(box.high, particle->position), particle->residual);
  return (Whereabouts){{{lesser(low.x, 0.0f), lesser(low.y, 0.0f), lesser(low.z, 0.0f)},
                        {greater(high.x, 0.0f), greater(high.y, 0.0f), greater(high.z, 0.0f)}},
                       {0.0f, 0.0f, 0.0f}};
#else
  return (Whereabouts){box, particle->position};
#endif
}

/// Flies `limit`, or to a face if that is nearer.
INLINE Reach reach_of(const Particle* particle, Box box, Float limit) {
  const Whereabouts here = whereabouts(box, particle);
  return reach_in(here.box, here.at, particle->direction, limit);
}

/// Puts the particle at the end of its flight: inside the box, or just beyond the face it crosses.
INLINE void travel(Particle* particle, Box box, Reach reach, Mask active) {
  const Vec from = particle->position;
  const Vec along = particle->direction;
#if HAS_fine_positions
  const Vec step = moved(particle->residual, along, reach.distance);
  const Vec to = arrival(box, moved(from, step, 1.0f), along, reach.axis);
  Vec residual = difference(step, difference(to, from));
  SET(reach.axis == AXIS_X, residual.x, greater(box.low.x - to.x, 0.0f));
  SET(reach.axis == AXIS_Y, residual.y, greater(box.low.y - to.y, 0.0f));
  SET(reach.axis == AXIS_Z, residual.z, greater(box.low.z - to.z, 0.0f));
  set_vec(active, &particle->residual, residual);
#else
  const Vec to = arrival(box, moved(from, along, reach.distance), along, reach.axis);
#endif
  set_vec(active, &particle->position, to);
}

/// Puts the particle at the point of the box that is nearest to `at`.
INLINE void place_in(Box box, Particle* particle, Vec at, Mask active) {
  const Vec inside = clamped_into(box, at);
  set_vec(active, &particle->position, inside);
#if HAS_fine_positions
  const Vec on_faces = {bounded(at.x, box.low.x, box.high.x), bounded(at.y, box.low.y, box.high.y),
                        bounded(at.z, box.low.z, box.high.z)};
  set_vec(active, &particle->residual, difference(on_faces, inside));
#endif
}

/// Puts a particle that has just left the box on the opposite face.
INLINE void wrap_round(Box box, Particle* particle, Mask active) {
  const Vec from = particle->position;
  const Vec to = wrapped(box, from);
  set_vec(active, &particle->position, to);
#if HAS_fine_positions
  SET(active && from.x < box.low.x, particle->residual.x, box.high.x - to.x);
  SET(active && from.y < box.low.y, particle->residual.y, box.high.y - to.y);
  SET(active && from.z < box.low.z, particle->residual.z, box.high.z - to.z);
#endif
}
