// A measured curve, such as a depth dose or a profile, as a table with headings.
#pragma once

#include <filesystem>

#include "result/array.hpp"

#include <filesystem>

#include "io/tally_input.hpp"

namespace clatter {

/// Its axes are z, y and x, with bins whose edges lie halfway between the points. Throws
/// InputError.
Array read_measured_curve(const std::filesystem::path& path);

}  // namespace clatter
