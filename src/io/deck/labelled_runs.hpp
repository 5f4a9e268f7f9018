// An image of labels, as the voxels of another grid see it.
#pragma once

#include "io/images/image.hpp"
#include "model/geometry/shape.hpp"

namespace clatter {

inline constexpr std::size_t outside_image = -1;

/// For each voxel along an axis, the image's voxel that holds its centre.
inline std::vector<std::size_t> nearest_bins(const Axis& voxels, const Axis& image) {
  std::vector<std::size_t> bins;
  for (std::size_t i = 0; i < voxels.bins(); ++i) {
    const auto above = std::ranges::upper_bound(image.edges, voxels.center(i));
    const bool outside = above == image.edges.begin() || above == image.edges.end();
    bins.push_back(outside ? outside_image : above - image.edges.begin() - 1);
  }
  return bins;
}

/// Calls `visit(range, stored)` for the runs of voxels along x that have one label.
template <class Visit>
void for_each_labelled_run(const Grid& grid, const Image& image, Visit visit) {
  std::array<std::vector<std::size_t>, 3> nearest;
  for (std::size_t a = 0; a < 3; ++a) nearest[a] = nearest_bins(grid[a], image.grid[a]);
  const std::vector<std::size_t>& columns = nearest[0];
  for (std::size_t row = 0; row < nearest[1].size() * nearest[2].size(); ++row) {
    const std::size_t j = nearest[1][row % nearest[1].size()];
    const std::size_t k = nearest[2][row / nearest[1].size()];
    if (j == outside_image || k == outside_image) continue;
    const std::size_t image_row = (k * image.grid[1].bins() + j) * image.grid[0].bins();
    for (std::size_t begin = 0, end = 1; begin < columns.size(); begin = end++) {
      if (columns[begin] == outside_image) continue;
      const std::uint64_t stored = image.stored(image_row + columns[begin]);
      while (end < columns.size() && columns[end] != outside_image &&
             image.stored(image_row + columns[end]) == stored) {
        ++end;
      }
      visit(VoxelRange{row * columns.size() + begin, row * columns.size() + end}, stored);
    }
  }
}

}  // namespace clatter
