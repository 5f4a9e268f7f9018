// The bundle of straight lines on which a beam's particles start.
#pragma once

#include <optional>

#include "model/field.hpp"
#include "model/geometry/grid.hpp"

namespace clatter {

/// How far along a ray it enters and leaves a box. One that misses does not leave after it enters.
std::array<double, 2> passage_through(const Box& box, Vector start, Vector along);

/// start + a start_u + b start_v + s (aim + a aim_u + b aim_v), for s from 0 on, and for a and b
/// within the shape. The rays are parallel, or have one start.
struct Rays {
  FieldShape shape = FieldShape::rectangle;
  Vector start{}, start_u{}, start_v{};
  Vector aim{}, aim_u{}, aim_v{};  // no aim is shorter than 1

  [[nodiscard]] Vector start_at(double a, double b) const {
    return start + a * start_u + b * start_v;
  }
  [[nodiscard]] Vector aim_at(double a, double b) const { return aim + a * aim_u + b * aim_v; }

  /// A box around the starts.
  [[nodiscard]] Box bounds() const;

  /// 1 for a point in the beam and 0 for one outside. Across the edge it falls within 0.1 mm, so
  /// that a point on the seam of two fields belongs half to each.
  [[nodiscard]] double cover(Vector point) const;

  /// Whether some would cross the box, as judged by a mesh of them and by the box's corners.
  [[nodiscard]] bool reach(const Box& box) const;

  /// The same lines, from `s` aims further on.
  [[nodiscard]] Rays advanced(double s) const {
    return {shape, start + s * aim, start_u + s * aim_u, start_v + s * aim_v, aim, aim_u, aim_v};
  }
};

}  // namespace clatter
