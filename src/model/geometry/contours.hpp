// The volume that a structure's contours stand for. It depends on those and on the CT's slices
// alone.
#pragma once

#include "model/geometry/shape.hpp"

namespace clatter {

/// A closed polygon in x and y.
struct Contour {
  double z = 0;
  std::vector<std::array<double, 2>> points;
  bool toggles = false;  // where it crosses another of its kind, the overlap is cut out
};

/// The contours of one plane, and the heights between which they hold.
struct Slab {
  double from = 0, to = 0;
  std::vector<Contour> contours;
  std::vector<int> depths;  // how deeply each is nested: a hole has an odd number
};

/// What a structure does between planes that lie further apart than usual: a body goes on.
enum class Gaps { separate, bridged_if_even, bridged };

/// Rising. A plane reaches halfway to the next if that is on the next slice, or if the structure is
/// drawn in even steps of up to 1 cm. Contours that are repeated count once.
std::vector<Slab> slabs_of(std::vector<Contour> contours, const Axis& slices, Gaps gaps);

/// Those whose centres it holds. A centre on a lower face is inside, and one on an upper face is
/// not.
std::vector<VoxelRange> voxels_inside(const std::vector<Slab>& slabs, const Grid& grid);

/// There must be a slab.
Box bounds(const std::vector<Slab>& slabs);

double volume_of(const std::vector<Slab>& slabs);

/// How far they reach out of a grid, in cm; 0 for less than the outermost voxels' half.
double reach_beyond(const std::vector<Slab>& slabs, const Grid& grid);

}  // namespace clatter
