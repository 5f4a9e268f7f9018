// A source that emits evenly from a rectangle or a disc, along its normal.
#pragma once

#include <numbers>
#include <span>

#include "model/figures.hpp"
#include "model/sources/rays.hpp"
#include "model/sources/rotation.hpp"

namespace clatter {

struct Parallel {
  static constexpr const char* name = "parallel";
  static std::vector<std::string> keys() {
    return {"position", "direction", "size", "radius", "up"};
  }

  Field field;
  Vector direction{};  // unit

  static Parallel read(const Value& entry, const Geometry& /*geometry*/) {
    const Vector position = entry.at("position", "[0, 0, -100]").point();
    const Vector along = entry.at("direction", "[0, 0, 1]").direction();
    return {read_field(entry, position, along, entry.find("up")), along};
  }

  [[nodiscard]] Parallel turned(const Turn& turn) const {
    return {turn.field(field), turn.vector(direction)};
  }

  [[nodiscard]] Rays rays() const {
    return {field.shape, field.center, field.u, field.v, direction};
  }
  [[nodiscard]] Box bounds() const { return rays().bounds(); }

  [[nodiscard]] double summed_fluence(std::span<const WeightedPoint> points) const {
    const double area = length(field.u) * length(field.v) *
                        (field.shape == FieldShape::disc ? std::numbers::pi : 4);
    double sum = 0;
    for (const auto& [point, weight] : points) sum += weight * rays().cover(point);
    return sum / area;
  }
};

}  // namespace clatter
