// A source that turns about an axis.
#pragma once

#include <cstdint>
#include <vector>

#include "model/field.hpp"
#include "model/plan_builder.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// One right-handed turn, in radians.
struct Turn {
  Vector axis{};  // unit
  Vector center{};
  double angle = 0;

  [[nodiscard]] Vector vector(Vector before) const;
  [[nodiscard]] Vector point(Vector before) const { return center + vector(before - center); }
  [[nodiscard]] Field field(const Field& before) const {
    return {before.shape, point(before.center), vector(before.u), vector(before.v)};
  }
};

/// Turns a source by another angle for each history.
struct Rotation {
  Vector axis{};  // unit
  Vector center{};
  double from = 0;  // radians
  double to = 0;
  std::uint32_t views = 0;  // 0: continuous

  /// A fixed `angle` gives an arc of no length there.
  static Rotation read(const Value& map);

  /// Its views. `most` evenly spread ones stand in for a continuous rotation, or for more views.
  [[nodiscard]] std::vector<Turn> turns(std::size_t most) const;

  [[nodiscard]] bool moves() const { return from != to && views != 1; }
  [[nodiscard]] shared::RotationPlan pack(PlanBuilder& builder) const;
};

}  // namespace clatter
