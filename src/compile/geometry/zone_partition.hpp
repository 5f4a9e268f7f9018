// Cuts the world into the boxes that make Woodcock tracking cheapest.
//
// Under an even, isotropic fluence a box costs (majorant x volume) flights that end in it and
// (area / 4) that end on its faces. Boxes are halved where that sum is least, down to where nothing
// more can be gained, and cuts that did not pay are then undone. So a speck of metal gets a small
// box of its own, and a slab gets one that is exact.
#pragma once

#include <array>
#include <vector>

#include "compile/geometry/blocks.hpp"

namespace clatter {

/// The blocks from `from` up to but not including `to`.
struct BlockRange {
  std::array<int, 3> from{};
  std::array<int, 3> to{};
};

template <class Visit>
void for_each_block(const BlockRange& range, Visit visit) {
  for (int k = range.from[2]; k < range.to[2]; ++k) {
    for (int j = range.from[1]; j < range.to[1]; ++j) {
      for (int i = range.from[0]; i < range.to[0]; ++i) visit(std::array{i, j, k});
    }
  }
}

/// The flights that these zones cost, under that fluence.
double cost_of_zones(const VoxelWorld& world, const Blocks& blocks,
                     const std::vector<BlockRange>& zones);

/// A `face_cost` above 1 gives fewer zones.
std::vector<BlockRange> partition_into_zones(const VoxelWorld& world, const Blocks& blocks,
                                             double face_cost);

}  // namespace clatter
