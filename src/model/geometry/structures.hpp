// Named sets of voxels that may overlap, such as a target and the organ that it lies in.
#pragma once

#include <string>

#include "model/geometry/shape.hpp"

namespace clatter {

struct Structure {
  std::string name;
  std::vector<VoxelRange> runs;  // rising, and each within one row
};

/// A closed polygon in x and y.
struct Contour {
  double z = 0;
  std::vector<std::array<double, 2>> points;
};

/// The slabs that contours stand for. Each reaches halfway to the next plane in which any structure
/// is drawn.
class ContourPlanes {
 public:
  /// A lone plane is as thick as the grid's voxels.
  ContourPlanes(std::vector<double> heights, const Axis& voxels);

  /// The voxels whose centres lie within an odd number of the contours, so that one within another
  /// is a hole.
  [[nodiscard]] std::vector<VoxelRange> voxels_inside(const std::vector<Contour>& contours,
                                                      const Grid& grid) const;

 private:
  [[nodiscard]] std::optional<double> plane_at(double z) const;

  std::vector<double> heights_;
  double thickest_ = 0;
};

/// The voxels in any of the runs, and those in none.
std::vector<VoxelRange> merged(std::vector<VoxelRange> runs);
std::vector<VoxelRange> complement(const std::vector<VoxelRange>& runs, std::size_t voxels);

/// Throws InputError, with the names that there are.
const Structure& find_structure(const std::vector<Structure>& structures, const std::string& name);

bool holds(const Structure& structure, std::size_t voxel);

}  // namespace clatter
