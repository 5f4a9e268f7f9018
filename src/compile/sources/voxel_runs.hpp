// The table of kernels/source/volume.cl. A row of voxels takes 32 bytes for each run of equal ones
// or 4 for each voxel, whichever is less.
#pragma once

#include <functional>
#include <span>

#include "compile/plan_builder.hpp"
#include "model/sources/volume.hpp"

namespace clatter {

shared::VolumePlan pack_voxel_runs(const Volume& volume, PlanBuilder& builder);

}  // namespace clatter
