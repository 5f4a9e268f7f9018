#include "compile/geometry/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <set>

#include "support/parallel.hpp"

namespace clatter {

namespace {

/// By axis and cell, the jumps in attenuation summed over the cell's lower face. They are
/// integers, so that the order of the threads cannot change the blocks.
using Jumps = std::array<std::vector<std::uint64_t>, 3>;

Jumps sum_jumps(const VoxelWorld& world, const std::vector<float>& attenuation) {
  const double greatest = std::max(1e-30F, std::ranges::max(attenuation));
  std::vector<std::int64_t> level(attenuation.size());
  for (std::size_t i = 0; i < level.size(); ++i) level[i] = attenuation[i] / greatest * 0x1p30;

  const int nx = world.axes()[0].cells();
  const int ny = world.axes()[1].cells();
  const int nz = world.axes()[2].cells();
  const auto between = [&](const std::uint16_t* a, const std::uint16_t* b) {
    std::uint64_t sum = 0;
    if (std::equal(a, a + nx, b)) return sum;
    for (int i = 0; i < nx; ++i) sum += std::abs(level[a[i]] - level[b[i]]);
    return sum;
  };
  const Jumps none{Jumps::value_type(nx), Jumps::value_type(ny), Jumps::value_type(nz)};
  Jumps jumps = none;
  std::mutex merging;
  parallel_ranges(nz, 4, [&](std::size_t begin, std::size_t end) {
    Jumps own = none;
    for (int k = static_cast<int>(begin); k < static_cast<int>(end); ++k) {
      for (int j = 0; j < ny; ++j) {
        const std::uint16_t* row = world.row(j, k);
        if (!std::equal(row + 1, row + nx, row)) {
          for (int i = 1; i < nx; ++i) own[0][i] += std::abs(level[row[i]] - level[row[i - 1]]);
        }
        if (j > 0) own[1][j] += between(row, world.row(j - 1, k));
        if (k > 0) own[2][k] += between(row, world.row(j, k - 1));
      }
    }
    const std::scoped_lock lock(merging);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::ranges::transform(jumps[axis], own[axis], jumps[axis].begin(), std::plus{});
    }
  });
  return jumps;
}

/// The greatest jump in each of some even stretches, the greatest of the rest, and the surround's.
std::vector<int> choose_faces(const WorldAxis& axis, const std::vector<std::uint64_t>& jumps) {
  constexpr int stretches = 32;
  constexpr std::size_t most_faces = 48;
  std::set<int> faces{0, axis.first_voxel, axis.first_voxel + axis.voxels, axis.cells()};
  std::vector<int> ranked(jumps.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::erase_if(ranked, [&](int face) { return jumps[face] == 0; });
  std::ranges::stable_sort(ranked, std::greater{}, [&](int face) { return jumps[face]; });
  std::set<std::size_t> served;
  for (const int face : ranked) {
    if (served.insert(std::size_t{1} * face * stretches / jumps.size()).second) faces.insert(face);
  }
  for (const int face : ranked) {
    if (faces.size() < most_faces) faces.insert(face);
  }
  return {faces.begin(), faces.end()};
}

}  // namespace

Blocks divide_into_blocks(const VoxelWorld& world, const std::vector<float>& attenuation) {
  Blocks blocks;
  if (attenuation.size() == 1) {
    for (std::size_t i = 0; i < 3; ++i) blocks.faces[i] = {0, world.axes()[i].cells()};
    blocks.blocks = {{attenuation[0], 0}};
    return blocks;
  }
  const Jumps jumps = sum_jumps(world, attenuation);
  for (std::size_t i = 0; i < 3; ++i) blocks.faces[i] = choose_faces(world.axes()[i], jumps[i]);
  blocks.blocks.resize(blocks.index({0, 0, blocks.count(2)}));
  parallel_ranges(blocks.count(2), 1, [&](std::size_t layer, std::size_t /*end*/) {
    for (int j = 0; j < blocks.count(1); ++j) {
      for (int i = 0; i < blocks.count(0); ++i) {
        const std::array<int, 3> at{i, j, static_cast<int>(layer)};
        Block& block = blocks.blocks[blocks.index(at)];
        int changes = 0;
        for_each_medium(world, blocks, at, [&](int medium) {
          block = {std::max(block.attenuation, attenuation[medium]), changes++ == 0 ? medium : -1};
        });
      }
    }
  });
  return blocks;
}

}  // namespace clatter
