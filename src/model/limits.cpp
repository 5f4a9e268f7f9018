#include "model/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/errors.hpp"

namespace clatter {

void require_grid_size(const std::array<double, 3>& counts) {
  const auto [x, y, z] = counts;
  if (!std::ranges::all_of(counts, [](double n) { return n >= 1 && n == std::floor(n); })) {
    throw InputError(fmt::format(
        "{} x {} x {} is no size for a grid; each count must be a whole number from 1 up", x, y,
        z));
  }
  if (std::ranges::max(counts) > max_axis_bins || x * y * z > max_voxels) {
    throw InputError(fmt::format(
        "{} x {} x {} voxels are past the limit of {:g} in all and {:g} along an axis; crop the "
        "grid or use larger voxels",
        x, y, z, double{max_voxels}, double{max_axis_bins}));
  }
}

}  // namespace clatter
