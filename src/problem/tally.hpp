// What a run scores, besides the totals.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "physics/material.hpp"
#include "problem/grid.hpp"
#include "problem/source.hpp"

namespace clatter {

enum class TallyType { mesh, regions, detector };
constexpr auto names(TallyType /*tag*/) { return std::array{"mesh", "regions", "detector"}; }

enum class Score { energy, dose, kerma, fluence, count };
constexpr auto names(Score /*tag*/) {
  return std::array{"energy", "dose", "kerma", "fluence", "count"};
}

/// Unscattered, one Compton, one Rayleigh, all the rest.
inline constexpr std::size_t scatter_classes = 4;

/// Bins are numbered with the last index fastest: [energy][z][y][x] in a mesh, [energy][region],
/// and [energy][scatter class][v][u] in a detector. A mesh scores only inside the geometry's grid.
struct Tally {
  std::string name;
  TallyType type = TallyType::mesh;
  Score score = Score::dose;
  Grid mesh;
  Field detector;
  std::array<std::size_t, 2> pixels{};  // along u and v
  std::optional<Axis> energy_bins;      // MeV; a bin includes its upper edge
  std::optional<Material> medium;       // kerma; none: the local material
};

inline std::size_t bin_count(const Tally& tally, std::size_t regions) {
  const std::size_t places = tally.type == TallyType::mesh ? cell_count(tally.mesh)
                             : tally.type == TallyType::regions
                                 ? regions
                                 : scatter_classes * tally.pixels[0] * tally.pixels[1];
  return places * (tally.energy_bins ? tally.energy_bins->bins() : 1);
}

}  // namespace clatter
