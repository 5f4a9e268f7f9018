// The shapes that a deck paints, and the voxels whose centres they hold.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "model/geometry/grid.hpp"

namespace clatter {

/// A box, cut down to an ellipse about `center` along the round axes: none for a slab or a box, two
/// for a cylinder and three for an ellipsoid.
struct Shape {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();

  Box box{{-unbounded, -unbounded, -unbounded}, {unbounded, unbounded, unbounded}};
  std::array<bool, 3> round{};
  Vector center{};
  double radius = 0;
  Vector stretch{1, 1, 1};  // of the radius, along each axis
};

/// Voxels begin to end - 1.
struct VoxelRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A centre on a round surface or a lower face is inside; one on an upper face is not, so that
/// boxes that touch share no voxel.
std::vector<VoxelRange> voxels_inside(const Shape& shape, const Grid& grid);

double volume_of(const std::vector<VoxelRange>& ranges, const Grid& grid);

/// Of its part within a box; none where the box cuts its round surface.
std::optional<double> volume_within(const Shape& shape, const Box& box);

}  // namespace clatter
