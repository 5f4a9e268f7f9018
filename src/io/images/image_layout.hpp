// Between an image header's view of space (counts, a first voxel and three steps) and a grid.
#pragma once

#include <array>
#include <cstddef>

#include "model/geometry/grid.hpp"
#include "model/geometry/orientation.hpp"

namespace clatter {

/// Lengths are in mm. Arrays run over the file's indices, fastest first.
struct ImageLayout {
  PatientAxes patient = PatientAxes::none;
  std::array<double, 3> counts{1, 1, 1};
  Vector origin{};                // the centre of the first voxel
  std::array<Vector, 3> steps{};  // from one voxel to the next

  [[nodiscard]] Placement placement() const { return {origin, steps}; }
};

/// Throws InputError for an oblique image.
Orientation orientation_of(const ImageLayout& layout);

/// Throws InputError for an image past the limits.
Grid grid_of(const ImageLayout& layout, const Orientation& orientation);

/// The way back, for an evenly spaced grid.
ImageLayout layout_of(const Grid& grid, const Orientation& orientation);

/// The same voxels of a patient, in another convention. Without one on either side, nothing moves.
ImageLayout in_frame(ImageLayout layout, PatientAxes patient);

/// Between a phantom's coordinates and those in which ITK shows its file.
ImageLayout to_itk(const ImageLayout& layout, const Orientation& phantom);
ImageLayout from_itk(const ImageLayout& layout, const Orientation& phantom);

/// Whether two layouts of one image put every voxel within a tenth of its size of the same place.
bool look_alike(const ImageLayout& a, const ImageLayout& b);

/// Calls `visit` with the grid's index of each voxel, in the order in which a file holds them.
template <class Visit>
void in_file_order(const Grid& grid, const Orientation& orientation, Visit visit) {
  const std::array<std::size_t, 3> strides{1, grid[0].bins(), grid[0].bins() * grid[1].bins()};
  std::array<std::vector<std::size_t>, 3> offsets;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t axis = orientation.axes[i];
    for (std::size_t n = 0, count = grid[axis].bins(); n < count; ++n) {
      offsets[i].push_back(strides[axis] * (orientation.reversed[i] ? count - 1 - n : n));
    }
  }
  for (const std::size_t slice : offsets[2]) {
    for (const std::size_t row : offsets[1]) {
      for (const std::size_t column : offsets[0]) visit(slice + row + column);
    }
  }
}

}  // namespace clatter
