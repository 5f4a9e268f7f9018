// Tabulates functions of a photon's energy that jump at absorption edges.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "physics/material.hpp"
#include "physics/octave_grid.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

/// Four running sums, in the order of shared::PhotonRates.
using RunningSums = std::array<double, 4>;

/// Gives them for material number `material` at each of `energies`. Called from several threads.
using RateFunction = std::function<std::vector<RunningSums>(std::size_t material,
                                                            const std::vector<double>& energies)>;

struct RateTables {
  shared::Table table = 0;
  bool has_edges = false;
  /// By material and bin, a bound on the last sum as kernels interpolate it.
  std::vector<std::vector<float>> bounds;
};

/// `jumps` are the energies at which the function jumps, besides the edges.
RateTables add_rate_tables(TableBuffer& buffer, const OctaveGrid& grid,
                           const std::vector<Material>& materials, const RateFunction& function,
                           const std::vector<double>& jumps = {});

}  // namespace clatter
