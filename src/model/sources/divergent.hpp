// A point that emits evenly in solid angle, through a rectangle or a disc.
#pragma once

#include <fmt/format.h>

#include <numbers>
#include <span>

#include "model/figures.hpp"
#include "model/limits.hpp"
#include "model/sources/rays.hpp"
#include "model/sources/rotation.hpp"
#include "support/findings.hpp"

namespace clatter {

struct Divergent {
  static constexpr const char* name = "divergent";
  static std::vector<std::string> keys() {
    return {"position", "direction", "size",       "radius", "distance",
            "up",       "field",     "focal_spot", "bowtie"};
  }

  Vector position{};
  Field field;                         // faces away from the source
  std::array<double, 2> focal_spot{};  // its sides, along u and v

  static Divergent read(const Value& entry, const Geometry& /*geometry*/) {
    Divergent beam = read_pose(entry);
    if (const std::optional<Value> spot = entry.find("focal_spot")) {
      const std::vector<Value> sides = spot->items(2, "[1 mm, 1 mm]");
      beam.focal_spot = {sides[0].not_negative(Dimension::length),
                         sides[1].not_negative(Dimension::length)};
    }
    return beam;
  }

  static Divergent read_pose(const Value& entry) {
    const Vector from = entry.at("position", "[0, 0, -100]").point();
    const std::optional<Value> map = entry.find("field");
    if (!map) {
      const Vector along = entry.at("direction", "[0, 0, 1]").direction();
      const double distance = entry.at("distance", "100").positive(Dimension::length);
      return {from, read_field(entry, from + distance * along, along, entry.find("up"))};
    }
    entry.forbid({"direction", "size", "radius", "distance"},
                 "`field` takes its place; remove one");
    map->allow({"center", "normal", "size", "radius", "up"});
    if (map->find("up")) entry.forbid({"up"}, "`field` has its own; remove one");
    const Vector center = map->at("center", "[0, 0, 0]").point();
    const Vector normal = map->at("normal", "[0, 0, 1]").direction();
    Field oblique = read_field(*map, center, normal, (map->find("up") ? *map : entry).find("up"));
    if (dot(center - from, normal) < 0) oblique.u = -1 * oblique.u;
    return {from, oblique};
  }

  void check(const Geometry& /*geometry*/, const Findings& findings) const {
    const Vector ahead = field.center - position;
    if (dot(ahead, field.normal()) >= std::max(0.999 * min_length, 1e-6 * length(ahead))) return;
    findings.at("field").at("normal").refuse(
        "the source lies in the field's plane; turn the normal towards or away from it");
  }

  [[nodiscard]] Divergent turned(const Turn& turn) const {
    return {turn.point(position), turn.field(field), focal_spot};
  }

  [[nodiscard]] Rays rays() const {
    const Vector aim = field.center - position;
    Vector nearest = aim;  // the point of the rectangle
    for (const Vector& side : {field.u, field.v}) {
      nearest = nearest - std::clamp(dot(nearest, side) / dot(side, side), -1.0, 1.0) * side;
    }
    const double scale = 1 / length(nearest);
    return {field.shape, position, {}, {}, scale * aim, scale * field.u, scale * field.v};
  }

  [[nodiscard]] Box bounds() const { return {position, position}; }

  /// A fan of triangles about the centre, each by the formula of Van Oosterom and Strackee. The
  /// 4,096 that stand in for a disc miss 4e-7 of its area.
  [[nodiscard]] double solid_angle() const {
    const bool disc = field.shape == FieldShape::disc;
    const int sides = disc ? 4096 : 4;
    const double radius = disc ? 1 : std::numbers::sqrt2;
    const Vector a = field.center - position;
    const auto to_corner = [&](int k) {
      const double angle = (2 * k + 1) * std::numbers::pi / sides;
      return radius * (std::cos(angle) * field.u + std::sin(angle) * field.v);
    };
    double sum = 0;
    for (int k = 0; k < sides; ++k) {
      const Vector b = a + to_corner(k);
      const Vector c = a + to_corner(k + 1);
      sum += 2 * std::atan2(std::abs(dot(a, cross(to_corner(k), to_corner(k + 1)))),
                            length(a) * length(b) * length(c) + dot(a, b) * length(c) +
                                dot(a, c) * length(b) + dot(b, c) * length(a));
    }
    return sum;
  }

  [[nodiscard]] double summed_fluence(std::span<const WeightedPoint> points) const {
    const Rays beam = rays();
    double sum = 0;
    for (const auto& [point, weight] : points) {
      const double cover = beam.cover(point);
      if (cover > 0) sum += weight * cover / dot(point - position, point - position);
    }
    return sum / solid_angle();
  }
};

}  // namespace clatter
