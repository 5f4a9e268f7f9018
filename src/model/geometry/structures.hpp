// Named sets of voxels that may overlap, such as a target and the organ that it lies in.
#pragma once

#include <string>

#include "model/geometry/shape.hpp"

namespace clatter {

struct Structure {
  std::string name;
  std::vector<VoxelRange> runs;  // rising, and each within one row
  // As an RTSTRUCT has them. A result's file keeps none of these.
  std::string kind;
  int number = 0;
  bool painted = false;  // by some shape, with a material
};

/// The voxels in any of the runs, and those in none.
std::vector<VoxelRange> merged(std::vector<VoxelRange> runs);
std::vector<VoxelRange> complement(const std::vector<VoxelRange>& runs, std::size_t voxels);

/// Throws InputError, with the names that there are.
const Structure& find_structure(const std::vector<Structure>& structures, const std::string& name);

bool holds(const Structure& structure, std::size_t voxel);

}  // namespace clatter
