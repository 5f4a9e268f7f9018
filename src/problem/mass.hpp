// Masses (g) and volumes (cm3) of regions and of the bins of a mesh.
#pragma once

#include <vector>

#include "problem/geometry.hpp"

namespace clatter {

/// In the order of Geometry::regions.
std::vector<double> region_masses(const Geometry& geometry);
std::vector<double> region_volumes(const Geometry& geometry);

/// With x fastest. The mesh's edges may cut voxels, and only what lies inside the geometry's grid
/// counts.
std::vector<double> mesh_masses(const Geometry& geometry, const Grid& mesh);
std::vector<double> mesh_volumes(const Geometry& geometry, const Grid& mesh);

}  // namespace clatter
