// The largest problems that are read at all. Each limit lies above real use, and is checked
// before anything of that size is allocated. problem.hpp has the limits on histories.
#pragma once

#include <array>
#include <cstddef>

#include "support/units.hpp"

namespace clatter {

inline constexpr std::size_t max_axis_bins = 1'000'000;
inline constexpr std::size_t max_voxels = 1'000'000'000;
inline constexpr std::size_t max_tally_bins = 1'000'000'000;  // all tallies together
inline constexpr std::size_t max_tallies = 1000;
inline constexpr std::size_t max_sources = 10'000;
inline constexpr std::size_t max_beamlets = 1'000'000;
inline constexpr std::size_t max_spectrum_bins = 1'000'000;  // all sources together
inline constexpr std::size_t max_views = 1'000'000;

// This keeps squares and reciprocals well within single precision.
inline constexpr double max_density = 1e4;  // g/cm3

/// Throws InputError unless a grid of this many voxels along x, y and z is within the limits.
void require_grid_size(const std::array<double, 3>& counts);

}  // namespace clatter
