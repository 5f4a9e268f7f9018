// A point that emits evenly in all directions.
#pragma once

#include <numbers>
#include <span>

#include "model/figures.hpp"
#include "model/sources/rotation.hpp"

namespace clatter {

struct Isotropic {
  static constexpr const char* name = "isotropic";
  static std::vector<std::string> keys() { return {"position"}; }

  Vector position{};

  static Isotropic read(const Value& entry, const Geometry& /*geometry*/) {
    return {entry.at("position", "[0, 0, -100]").point()};
  }

  [[nodiscard]] Isotropic turned(const Turn& turn) const { return {turn.point(position)}; }
  [[nodiscard]] Box bounds() const { return {position, position}; }

  [[nodiscard]] double summed_fluence(std::span<const WeightedPoint> points) const {
    double sum = 0;
    for (const auto& [point, weight] : points)
      sum += weight / dot(point - position, point - position);
    return sum / (4 * std::numbers::pi);
  }
};

}  // namespace clatter
