// Where particles start.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "physics/settings.hpp"
#include "support/vector.hpp"

namespace clatter {

/// A piece of a spectrum; a line where `low` equals `high`.
struct SpectrumBin {
  double low = 0;
  double high = 0;
  double weight = 0;  // its share of the particles; positive, and a spectrum's sum to 1
  double tilt = 0;    // of a linear density p: (p(high) - p(low)) / (p(high) + p(low))
};
using Spectrum = std::vector<SpectrumBin>;

enum class SourceType { pencil, parallel, divergent, isotropic, volume };
constexpr auto names(SourceType /*tag*/) {
  return std::array{"pencil", "parallel", "divergent", "isotropic", "volume"};
}

enum class FieldShape { rectangle, disc };

/// A flat figure in space: the points center + a u + b v, with |a|, |b| <= 1 for a rectangle and
/// a^2 + b^2 <= 1 for a disc. u and v are perpendicular, and u x v is along the figure's normal.
struct Field {
  FieldShape shape = FieldShape::rectangle;
  Vector center{};
  Vector u{};
  Vector v{};
};

/// Turns the source by another angle for each history. A fixed angle needs none of this: the
/// deck's reader turns the source itself.
struct Rotation {
  Vector axis{};  // unit
  Vector center{};
  double from = 0;  // radians
  double to = 0;
  std::uint32_t views = 0;  // 0: continuous
};

struct Source {
  ParticleKind particle = ParticleKind::photon;
  Spectrum spectrum;
  SourceType type = SourceType::pencil;
  double weight = 1;   // its share of the histories; a problem's sum to 1
  Vector position{};   // all but volume
  Vector direction{};  // unit; pencil and parallel
  Field field;         // parallel: where particles start; divergent: what they are aimed at
  std::optional<std::uint32_t> region;  // volume; none: the whole grid
  std::optional<Rotation> rotation;
};

}  // namespace clatter
