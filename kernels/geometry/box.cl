// Straight flight within a box, which holds its lower faces and not its upper ones.
//
// A particle that reaches a face is put on the first float beyond it. So each crossing advances a
// coordinate, the next look-up finds the neighbour, and nothing can stick on a face or a corner.
#pragma once

#include "core/vector.cl"

typedef struct {
  Vec low, high;
} Box;

enum { NO_AXIS = -1, AXIS_X, AXIS_Y, AXIS_Z };

/// Where a flight ends: on a face across `axis`, or inside the box.
typedef struct {
  Float distance;
  Int axis;
} Reach;

/// One or two floats below x.
INLINE Float just_below(Float x) { return madd(fabs(x), -0x1p-23f, x) - 1e-30f; }

INLINE Vec clamped_into(Box box, Vec at) {
  return (Vec){bounded(at.x, box.low.x, just_below(box.high.x)),
               bounded(at.y, box.low.y, just_below(box.high.y)),
               bounded(at.z, box.low.z, just_below(box.high.z))};
}

/// With && a GPU would branch.
INLINE Mask holds(Box box, Vec at) {
  return (at.x >= box.low.x) & (at.x < box.high.x) & (at.y >= box.low.y) & (at.y < box.high.y) &
         (at.z >= box.low.z) & (at.z < box.high.z);
}

/// The distance to the nearest face, in any direction.
INLINE Float clearance(Box box, Vec at) {
  return lesser(lesser(lesser(at.x - box.low.x, box.high.x - at.x),
                       lesser(at.y - box.low.y, box.high.y - at.y)),
                lesser(at.z - box.low.z, box.high.z - at.z));
}

/// A distance as gap / pace. Comparing such fractions crosswise saves two divisions, and a pace of
/// zero needs no care.
typedef struct {
  Float gap, pace;
  Int axis;
} NearestFace;

INLINE void consider_face(NearestFace* nearest, int axis, Float low, Float high, Float at,
                          Float direction) {
  const Float gap = direction > 0.0f ? high - at : at - low;
  const Float pace = fabs(direction);
  const Mask nearer = gap * nearest->pace < nearest->gap * pace;
  SET(nearer, nearest->gap, gap);
  SET(nearer, nearest->pace, pace);
  SET(nearer, nearest->axis, (Int)axis);
}

/// Flies `limit`, or to a face if that is nearer. The box has to hold the start.
INLINE Reach reach_in(Box box, Vec at, Vec direction, Float limit) {
  NearestFace nearest = {limit, 1.0f, NO_AXIS};
  consider_face(&nearest, AXIS_X, box.low.x, box.high.x, at.x, direction.x);
  consider_face(&nearest, AXIS_Y, box.low.y, box.high.y, at.y, direction.y);
  consider_face(&nearest, AXIS_Z, box.low.z, box.high.z, at.z, direction.z);
  return (Reach){quotient(nearest.gap, nearest.pace), nearest.axis};
}

INLINE Float beyond_face(Float low, Float high, Float direction) {
  return direction > 0.0f ? high : just_below(low);
}

/// Settles where a flight ends: inside the box, or just beyond its face across `axis`.
INLINE Vec arrival(Box box, Vec end, Vec direction, Int axis) {
  Vec at = clamped_into(box, end);
  SET(axis == AXIS_X, at.x, beyond_face(box.low.x, box.high.x, direction.x));
  SET(axis == AXIS_Y, at.y, beyond_face(box.low.y, box.high.y, direction.y));
  SET(axis == AXIS_Z, at.z, beyond_face(box.low.z, box.high.z, direction.z));
  return at;
}

/// 0 to 5, for x min, x max, y min and so on.
INLINE Int face_crossed(Int axis, Vec direction) {
  const Float along = axis == AXIS_X ? direction.x : axis == AXIS_Y ? direction.y : direction.z;
  return 2 * axis + (along > 0.0f ? (Int)1 : (Int)0);
}

INLINE Float wrapped_coordinate(Float at, Float low, Float high) {
  return at >= high ? low : at < low ? just_below(high) : at;
}

/// Puts a point that has just left the box on the opposite face.
INLINE Vec wrapped(Box box, Vec at) {
  return (Vec){wrapped_coordinate(at.x, box.low.x, box.high.x),
               wrapped_coordinate(at.y, box.low.y, box.high.y),
               wrapped_coordinate(at.z, box.low.z, box.high.z)};
}
