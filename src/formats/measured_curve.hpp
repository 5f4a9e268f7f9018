// A measured curve, such as a depth dose or a profile, as a table with headings.
#pragma once

#include <filesystem>

#include "formats/tally_input.hpp"

namespace clatter {

/// Throws InputError.
LoadedTally read_measured_curve(const std::filesystem::path& path);

}  // namespace clatter
