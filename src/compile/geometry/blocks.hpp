// A coarse grid of blocks over the world, with faces where the attenuation changes most. Zones
// are boxes of these blocks.
#pragma once

#include <array>
#include <vector>

#include "compile/geometry/voxel_world.hpp"

namespace clatter {

struct Block {
  float attenuation = 0;  // the greatest among its cells
  int medium = -1;        // the palette index of all its cells; negative where they differ
};

struct Blocks {
  std::array<std::vector<int>, 3> faces;  // the cell at which each block starts, and the end
  std::vector<Block> blocks;              // x fastest

  [[nodiscard]] int count(std::size_t axis) const {
    return static_cast<int>(faces[axis].size()) - 1;
  }
  [[nodiscard]] std::size_t index(const std::array<int, 3>& at) const {
    return (static_cast<std::size_t>(at[2]) * count(1) + at[1]) * count(0) + at[0];
  }
};

/// `attenuation` is each palette entry's, in 1/cm.
Blocks divide_into_blocks(const VoxelWorld& world, const std::vector<float>& attenuation);

/// Calls visit(medium) at least once for each medium in a block.
template <class Visit>
void for_each_medium(const VoxelWorld& world, const Blocks& blocks, const std::array<int, 3>& at,
                     Visit visit) {
  const auto& [x, y, z] = blocks.faces;
  int last = -1;
  for (int k = z[at[2]]; k < z[at[2] + 1]; ++k) {
    for (int j = y[at[1]]; j < y[at[1] + 1]; ++j) {
      const std::uint16_t* row = world.row(j, k);
      for (int i = x[at[0]]; i < x[at[0] + 1]; ++i) {
        if (row[i] != last) visit(last = row[i]);
      }
    }
  }
}

}  // namespace clatter
