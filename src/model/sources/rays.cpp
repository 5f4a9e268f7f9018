#include "model/sources/rays.hpp"

#include <limits>
#include <numbers>

namespace clatter {
namespace {

bool ray_meets_box(Vector start, Vector along, const Box& box) {
  const auto [enters, leaves] = passage_through(box, start, along);
  return enters < leaves;
}

}  // namespace

std::array<double, 2> passage_through(const Box& box, Vector start, Vector along) {
  double enters = 0;
  double leaves = std::numeric_limits<double>::infinity();
  for (std::size_t a = 0; a < 3; ++a) {
    if (along[a] == 0) {
      if (start[a] < box.from[a] || start[a] > box.to[a]) return {};
      continue;
    }
    const double at_from = (box.from[a] - start[a]) / along[a];
    const double at_to = (box.to[a] - start[a]) / along[a];
    enters = std::max(enters, std::min(at_from, at_to));
    leaves = std::min(leaves, std::max(at_from, at_to));
  }
  return {enters, leaves};
}

Box Rays::bounds() const {
  Vector spread{};
  for (std::size_t a = 0; a < 3; ++a) {
    const double u = start_u[a];
    const double v = start_v[a];
    spread[a] = shape == FieldShape::disc ? std::sqrt(u * u + v * v) : std::abs(u) + std::abs(v);
  }
  return {start - spread, start + spread};
}

double Rays::cover(Vector point) const {
  const Vector normal = cross(start_u + aim_u, start_v + aim_v);
  if (length(normal) == 0) return 0;
  const double s = dot(point - start, normal) / dot(aim, normal);
  const Rays there = advanced(s);
  const Vector offset = point - there.start;
  if (s < -1e-12 * length(offset) || (s <= 0 && length(aim_u) > 0)) return 0;

  const auto within = [](double distance, double half_width) {
    return std::clamp(0.5 + (half_width - distance) / std::min(0.01, half_width / 10), 0.0, 1.0);
  };
  const auto within_side = [&](Vector side) {
    return within(std::abs(dot(offset, normalized(side))), length(side));
  };
  return shape == FieldShape::disc ? within(length(offset), length(there.start_u))
                                   : within_side(there.start_u) * within_side(there.start_v);
}

bool Rays::reach(const Box& box) const {
  if (ray_meets_box(start, aim, box)) return true;
  if (length(start_u + aim_u) == 0) return false;
  for (int number = 0; number < 8; ++number) {
    // Slightly inside, as a beam that only touches the box misses it.
    const Vector corner = corner_of(box, number);
    if (cover(corner + 1e-6 * (center_of(box) - corner)) > 0.5) return true;
  }
  constexpr int steps = 32;
  for (int i = -steps; i <= steps; ++i) {
    for (int j = -steps; j <= steps; ++j) {
      if (shape == FieldShape::disc && i * i + j * j > steps * steps) continue;
      const double a = 0.9999 * i / steps;
      const double b = 0.9999 * j / steps;
      if (ray_meets_box(start_at(a, b), aim_at(a, b), box)) return true;
    }
  }
  return false;
}

}  // namespace clatter
