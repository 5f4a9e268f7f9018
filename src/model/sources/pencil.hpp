// A source that emits along one line.
#pragma once

#include "model/geometry/geometry.hpp"
#include "model/sources/rays.hpp"
#include "model/sources/rotation.hpp"

namespace clatter {

struct Pencil {
  static constexpr const char* name = "pencil";
  static std::vector<std::string> keys() { return {"position", "direction"}; }

  Vector position{};
  Vector direction{};  // unit

  static Pencil read(const Value& entry, const Geometry& /*geometry*/) {
    return {entry.at("position", "[0, 0, -100]").point(),
            entry.at("direction", "[0, 0, 1]").direction()};
  }

  [[nodiscard]] Pencil turned(const Turn& turn) const {
    return {turn.point(position), turn.vector(direction)};
  }

  [[nodiscard]] Rays rays() const { return {.start = position, .aim = direction}; }
  [[nodiscard]] Box bounds() const { return {position, position}; }
};

}  // namespace clatter
