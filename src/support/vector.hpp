// Points and directions in space.
#pragma once

#include <array>
#include <cmath>

namespace clatter {

struct Vector : std::array<double, 3> {};

inline Vector operator+(Vector a, Vector b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Vector operator-(Vector a, Vector b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline Vector operator*(double s, Vector a) { return {s * a[0], s * a[1], s * a[2]}; }
inline double dot(Vector a, Vector b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline double length(Vector a) { return std::sqrt(dot(a, a)); }
inline Vector normalized(Vector a) { return (1 / length(a)) * a; }

inline Vector cross(Vector a, Vector b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Turns `a` right-handedly about a unit axis through the origin; the angle is in radians.
inline Vector rotated(Vector a, Vector axis, double angle) {
  const Vector along = dot(a, axis) * axis;
  return along + std::cos(angle) * (a - along) + std::sin(angle) * cross(axis, a);
}

}  // namespace clatter
