#include "model/geometry/structures.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr double same_plane = 0.005;  // cm

/// The first bin whose centre is not below a position.
std::size_t first_center_from(const Axis& axis, double position) {
  const std::size_t bin = nearest_bin(axis, position);
  return axis.center(bin) < position ? bin + 1 : bin;
}

}  // namespace

ContourPlanes::ContourPlanes(std::vector<double> heights, const Axis& voxels) {
  std::ranges::sort(heights);
  std::vector<double> gaps;
  for (const double height : heights) {
    if (!heights_.empty() && height - heights_.back() < same_plane) continue;
    if (!heights_.empty()) gaps.push_back(height - heights_.back());
    heights_.push_back(height);
  }
  // A gap far beyond the least lies between two structures.
  const double least = gaps.empty() ? 0 : std::ranges::min(gaps);
  std::erase_if(gaps, [&](double gap) { return gap > 5.5 * least; });
  thickest_ = gaps.empty() ? voxels.width(nearest_bin(voxels, heights_.empty() ? 0 : heights_[0]))
                           : std::ranges::max(gaps);
}

std::optional<double> ContourPlanes::plane_at(double z) const {
  if (heights_.empty()) return std::nullopt;
  const auto nearest =
      std::ranges::min_element(heights_, {}, [&](double height) { return std::abs(height - z); });
  // At either end of the stack, a slab is as thick as it is towards its neighbour.
  double thickness = thickest_;
  if (heights_.size() > 1 && z < heights_.front()) thickness = heights_[1] - heights_[0];
  if (heights_.size() > 1 && z > heights_.back()) thickness = heights_.back() - heights_.end()[-2];
  if (std::abs(*nearest - z) >= std::min(thickness, thickest_) / 2) return std::nullopt;
  return *nearest;
}

std::vector<VoxelRange> ContourPlanes::voxels_inside(const std::vector<Contour>& contours,
                                                     const Grid& grid) const {
  const auto& [x, y, z] = grid;
  std::vector<VoxelRange> runs;
  for (std::size_t k = 0; k < z.bins(); ++k) {
    const std::optional<double> plane = plane_at(z.center(k));
    std::vector<std::vector<std::size_t>> crossings(y.bins());
    for (const Contour& contour : contours) {
      if (!plane || std::abs(contour.z - *plane) >= same_plane) continue;
      for (std::size_t i = 0; i < contour.points.size(); ++i) {
        auto [low, high] =
            std::minmax(contour.points[i], contour.points[(i + 1) % contour.points.size()],
                        [](const auto& a, const auto& b) { return a[1] < b[1]; });
        for (std::size_t j = first_center_from(y, low[1]); j < first_center_from(y, high[1]); ++j) {
          crossings[j].push_back(first_center_from(
              x, std::lerp(low[0], high[0], (y.center(j) - low[1]) / (high[1] - low[1]))));
        }
      }
    }
    for (std::size_t j = 0; j < y.bins(); ++j) {
      std::vector<std::size_t>& row = crossings[j];
      std::ranges::sort(row);
      const std::size_t first = (k * y.bins() + j) * x.bins();
      for (std::size_t i = 1; i < row.size(); i += 2) {
        if (row[i - 1] < row[i]) runs.push_back({first + row[i - 1], first + row[i]});
      }
    }
  }
  return runs;
}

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
