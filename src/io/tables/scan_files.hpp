// Water-tank measurements: PTW's .mcc files, and tables. docs/linac.md describes both.
#pragma once

#include <filesystem>

#include "model/linac/scan.hpp"

namespace clatter {

/// Throws InputError.
std::vector<Scan> read_scans(const std::filesystem::path& path);

}  // namespace clatter
