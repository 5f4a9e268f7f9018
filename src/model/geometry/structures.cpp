#include "model/geometry/structures.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
std::vector<VoxelRange> merged(std::vector<VoxelRange> runs) {
  std::ranges::sort(runs, {}, &VoxelRange::begin);
  std::vector<VoxelRange> all;
  for (const VoxelRange run : runs) {
    if (all.empty() || run.begin >= all.back().end) all.push_back(run);
    all.back().end = std::max(all.back().end, run.end);
  }
  return all;
}

std::vector<VoxelRange> complement(const std::vector<VoxelRange>& runs, std::size_t voxels) {
  std::vector<VoxelRange> others;
  std::size_t next = 0;
  for (const VoxelRange run : runs) {
    if (next < run.begin) others.push_back({next, run.begin});
    next = run.end;
  }
  if (next < voxels) others.push_back({next, voxels});
  return others;
}

const Structure& find_structure(const std::vector<Structure>& structures, const std::string& name) {
  if (structures.empty())
    throw InputError("there are no structures; add geometry.structures to the deck");
  std::vector<std::string> known;
  for (const Structure& structure : structures) {
    if (structure.name == name) return structure;
    known.push_back(structure.name);
  }
  throw InputError(
      fmt::format("there is no structure {}; {}", in_quotes(name), suggestion(name, known)));
}

bool holds(const Structure& structure, std::size_t voxel) {
  const auto run = std::ranges::upper_bound(structure.runs, voxel, {}, &VoxelRange::end);
  return run != structure.runs.end() && run->begin <= voxel;
}

}  // namespace clatter
