// The keys that give an image: a `file`, or from Python an `array` with `spacing` and `origin`.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/images/image.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// Allows a section those keys, and its own.
void allow_image_keys(const Value& section, std::vector<std::string> own);

/// Its `file` or its `array`.
Value image_key(const Value& section);

/// Reads the image into a frame, and records its files. An array is taken to be in that frame.
Image read_image_keys(const Value& section, const Orientation& frame);

/// The same for a value that names a file.
Image read_image_file(const Value& given, const Orientation& frame);

/// The entries of a map whose keys are labels, in the deck's order.
std::vector<std::pair<double, Value>> label_entries(const Value& map);

/// Throws InputError for a value that is not a whole number.
double checked_label(double value);

}  // namespace clatter
