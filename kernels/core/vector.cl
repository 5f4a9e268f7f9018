// Points and directions.
#pragma once

#include "core/math.cl"
#include "shared/point.h"

typedef struct {
  Float x, y, z;
} Vec;

INLINE Vec vec_of(Point point) { return (Vec){(Float)point.x, (Float)point.y, (Float)point.z}; }
INLINE Vec scaled(Vec a, Float s) { return (Vec){a.x * s, a.y * s, a.z * s}; }
INLINE Vec reversed(Vec a) { return (Vec){-a.x, -a.y, -a.z}; }
INLINE Vec difference(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Float inner(Vec a, Vec b) { return madd(a.x, b.x, madd(a.y, b.y, a.z * b.z)); }

/// from + s along
INLINE Vec moved(Vec from, Vec along, Float s) {
  return (Vec){madd(along.x, s, from.x), madd(along.y, s, from.y), madd(along.z, s, from.z)};
}

INLINE Vec outer(Vec a, Vec b) {
  return (Vec){madd(a.y, b.z, -a.z * b.y), madd(a.z, b.x, -a.x * b.z), madd(a.x, b.y, -a.y * b.x)};
}

INLINE void set_vec(Mask mask, Vec* target, Vec value) {
  SET(mask, target->x, value.x);
  SET(mask, target->y, value.y);
  SET(mask, target->z, value.z);
}

/// The direction of `a`; that of `fallback` where `a` vanishes.
INLINE Vec direction_of(Vec a, Vec fallback) {
  const Float length_squared = inner(a, a);
  set_vec(length_squared > 1e-30f, &fallback,
          scaled(a, moderate_quotient(1.0f, positive_root(length_squared))));
  return fallback;
}

/// Turns `direction` by a polar angle, given by its versine 1 - cos(theta): a cosine would lose
/// the small angles in single precision. The formula has no pole.
ROUTINE Vec deflected(Vec direction, Float versine, Angle azimuth) {
  const Float sine = positive_root(versine * (2.0f - versine));
  const Float cosine = 1.0f - versine;
  const Float p = sine * azimuth.cosine;
  const Float q = sine * azimuth.sine;
  const Float along = madd(p, direction.x, q * direction.y);
  const Float keep = cosine - moderate_quotient(along, 1.0f + fabs(direction.z));
  const Vec turned = {madd(direction.x, keep, p), madd(direction.y, keep, q),
                      madd(direction.z, cosine, direction.z < 0.0f ? along : -along)};
  // One Newton step keeps the length from drifting.
  return scaled(turned, madd(inner(turned, turned), -0.5f, 1.5f));
}

INLINE Angle opposite(Angle azimuth) { return (Angle){-azimuth.cosine, -azimuth.sine}; }

/// Rodrigues' right-handed rotation about a unit axis.
INLINE Vec rotated(Vec a, Vec axis, Angle angle) {
  const Vec along = scaled(axis, inner(a, axis) * (1.0f - angle.cosine));
  return moved(moved(along, a, angle.cosine), outer(axis, a), angle.sine);
}
