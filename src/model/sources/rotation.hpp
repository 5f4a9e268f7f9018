// A source that turns about an axis, and may be fed along it.
#pragma once

#include <cstdint>
#include <numbers>
#include <vector>

#include "model/field.hpp"
#include "physics/curve.hpp"
#include "support/keys/value.hpp"

namespace clatter {

inline constexpr double full_turn = 2 * std::numbers::pi;

/// One right-handed turn, in radians, and a shift along its axis.
struct Turn {
  Vector axis{};  // unit
  Vector center{};
  double angle = 0;
  double shift = 0;
  double current = 1;  // the tube's, over its mean

  [[nodiscard]] Vector vector(Vector before) const;
  [[nodiscard]] Vector point(Vector before) const {
    return center + vector(before - center) + shift * axis;
  }
  [[nodiscard]] Field field(const Field& before) const {
    return {before.shape, point(before.center), vector(before.u), vector(before.v)};
  }
  [[nodiscard]] Turn undone() const { return {axis, center, -angle, -shift}; }
  bool operator==(const Turn&) const = default;
};

/// Turns a source by another angle for each history.
struct Rotation {
  Vector axis{};  // unit
  Vector center{};
  double from = 0;  // radians
  double to = 0;
  std::uint32_t views = 0;     // 0: continuous
  std::vector<double> angles;  // of the views, where they are listed
  double feed = 0;             // cm a turn
  Curve modulation;            // the current by the angle in radians; empty for an even one
  bool repeats = false;        // that curve, in each turn

  /// A fixed `angle` gives an arc of no length there. `modulation` is left to the caller.
  static Rotation read(const Value& map);

  /// Takes a table by the angle in degrees. Throws InputError unless it covers the arc or a turn.
  void modulate(Curve by_angle);

  /// Its views. `most` evenly spread ones stand in for a continuous rotation, or for more views.
  [[nodiscard]] std::vector<Turn> turns(std::size_t most) const;

  [[nodiscard]] bool moves() const { return from != to && views != 1; }
};

}  // namespace clatter
