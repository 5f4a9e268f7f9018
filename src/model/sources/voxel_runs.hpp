// The table of kernels/source/volume.cl. A row of voxels takes 32 bytes for each run of equal ones
// or 4 for each voxel, whichever is less.
#pragma once

#include <functional>
#include <span>

#include "model/plan_builder.hpp"

namespace clatter {

/// About the world's origin. Voxels without width emit nothing.
using VoxelEdges = std::array<std::vector<float>, 3>;

/// `fill_row` gives the emission of each cm3 in a row along x. Rows are numbered with y fastest.
shared::VolumePlan pack_voxel_runs(
    const VoxelEdges& edges, const std::function<void(std::size_t, std::span<float>)>& fill_row,
    PlanBuilder& builder);

}  // namespace clatter
