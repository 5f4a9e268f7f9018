// `geometry.phantom` and `geometry.regions`: voxels and their names, from files.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "io/deck/material_library.hpp"
#include "io/images/image.hpp"
#include "io/tables/ramp.hpp"
#include "model/geometry/canvas.hpp"
#include "support/keys/value.hpp"

namespace clatter {

Canvas read_phantom(const Value& section, MaterialLibrary& library);

/// Names the voxels whose centres lie in the labels of an image.
void name_regions(const Value& section, Canvas& canvas);

/// `default`, a file, GATE's two files, or a list of rows.
Ramp read_ramp_key(const Value& value);

/// The region that the user's own name stands for.
std::uint32_t named_region(const Value& name, Canvas& canvas);

/// `geometry.structures`. A phantom's grid grows to hold those that a shape will paint.
void add_structures(const Value& geometry, MaterialLibrary& library, Canvas& canvas);

}  // namespace clatter
