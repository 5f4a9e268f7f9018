// `geometry.phantom` and `geometry.regions`: voxels and their names, from files.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "deck/material_library.hpp"
#include "deck/value.hpp"
#include "formats/image.hpp"
#include "formats/ramp.hpp"
#include "problem/canvas.hpp"

namespace clatter {

Canvas read_phantom(const Value& section, MaterialLibrary& library);

/// Names the voxels whose centres lie in the labels of an image.
void name_regions(const Value& section, Canvas& canvas);

/// `default`, a file, GATE's two files, or a list of rows.
Ramp read_ramp_key(const Value& value);

/// Reads the image that `file` names, and records its files.
Image read_image_key(const Value& file);

/// The entries of a map whose keys are labels, in the deck's order.
std::vector<std::pair<double, Value>> label_entries(const Value& map);

/// Throws InputError for a value that is not a whole number.
double checked_label(double value);

}  // namespace clatter
