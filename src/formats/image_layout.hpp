// Between an image header's view of space (counts, a first voxel and three steps) and a grid.
#pragma once

#include <array>
#include <cstddef>

#include "problem/grid.hpp"
#include "problem/orientation.hpp"

namespace clatter {

/// Lengths are in mm. Arrays run over the file's indices, fastest first.
struct ImageLayout {
  PatientAxes patient = PatientAxes::none;
  std::array<double, 3> counts{1, 1, 1};
  Vector origin{};              // the centre of the first voxel
  std::array<Vector, 3> steps;  // from one voxel to the next
};

/// Throws InputError for an oblique image.
Orientation orientation_of(const ImageLayout& layout);

/// Throws InputError for an image past the limits.
Grid grid_of(const ImageLayout& layout, const Orientation& orientation);

/// The way back, for an evenly spaced grid, and for a file whose world has the given axes.
ImageLayout layout_of(const Grid& grid, const Orientation& orientation, PatientAxes patient);

/// The factors that take x, y and z from one convention to the other.
Vector axis_signs(PatientAxes from, PatientAxes to);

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
