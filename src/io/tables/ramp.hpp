// Ramps, which turn a voxel's value into a density and a material.
#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "physics/material.hpp"

namespace clatter {

struct RampPoint {
  double value = 0;
  double density = 0;
};

/// The values from `from` up to the next band's, or up to `to` if that comes first.
struct RampBand {
  double from = 0;
  std::string name;
  std::vector<Constituent> constituents;  // none: `name` is a material for the deck to look up
  double to = std::numeric_limits<double>::infinity();
};

/// Both lists rise by value.
struct Ramp {
  std::vector<RampPoint> points;  // none: the values are densities themselves
  std::vector<RampBand> bands;

  /// Linear between the points, and level beyond them.
  [[nodiscard]] double density(double value) const;

  /// The first band of a CT ramp also takes all lower values.
  [[nodiscard]] std::optional<std::size_t> band(double value) const;

  /// A density in the middle of a band.
  [[nodiscard]] double typical_density(std::size_t band) const;

  /// Adds a row of a table. With an empty `material`, the one before goes on. Throws InputError.
  void add_row(double value, double row_density, const std::string& material);
};

/// For CT numbers from a scanner at about 120 kV.
Ramp default_ramp();

/// A table of CT number, density and material, whose bands are empty if it names no material. Or,
/// by its extension, egs++'s .ramp, which sorts densities into media. Throws InputError.
Ramp read_ramp(const std::filesystem::path& path);

/// GATE's table of the compositions of Schneider et al. by CT number. Throws InputError.
std::vector<RampBand> read_gate_materials(const std::filesystem::path& path);

/// From a scanner's CT numbers of known mass or electron densities, in any order and with their
/// noise. Each density gets the tissue that the default ramp gives it. Throws InputError.
Ramp fit_ramp(const std::filesystem::path& path);

}  // namespace clatter
