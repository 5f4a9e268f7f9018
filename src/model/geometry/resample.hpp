// A phantom in voxels of another size, with the same mass in each place.
#pragma once

#include "model/geometry/canvas.hpp"

namespace clatter {

/// What a new voxel is made of, where it overlaps several media.
enum class Blend {
  heaviest,   // the material and region with the most mass in it
  by_density  // those of the phantom's voxels of its density, as a ramp would have it
};

/// The new grid has the same centre, and is larger by less than a voxel. Densities that come of
/// blending are rounded by up to 0.05%, without bias. Throws InputError for too many voxels.
Canvas resampled(const Canvas& phantom, Vector voxel, Blend blend);

}  // namespace clatter
