// The geometry file of the Reconstruction Toolkit, RTK.
#pragma once

#include <string>

#include "result/array.hpp"

namespace clatter {

/// RTK turns about its y, so that is the gantry's axis, with the pivot as the origin. Its x is the
/// deck's x (or y, about x), and its images' x is -u. The angles are in degrees.
std::string rtk_geometry(const Gantry& gantry, const std::vector<double>& angles);

}  // namespace clatter
