// A flat figure in space: a beam's field or a detector's face.
#pragma once

#include "support/vector.hpp"

namespace clatter {

struct WeightedPoint {
  Vector point{};
  double weight = 1;
};

enum class FieldShape { rectangle, disc };

/// The points center + a u + b v, with |a|, |b| <= 1 for a rectangle and a^2 + b^2 <= 1 for a disc.
/// u and v are perpendicular, and u x v is along the figure's normal.
struct Field {
  FieldShape shape = FieldShape::rectangle;
  Vector center{};
  Vector u{};
  Vector v{};

  [[nodiscard]] Vector normal() const { return normalized(cross(u, v)); }
};

}  // namespace clatter
