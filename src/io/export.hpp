// Writes a tally for other programs.
#pragma once

#include <filesystem>
#include <vector>

#include "model/result.hpp"

namespace clatter {

/// The name chooses the format: .csv, .3ddose, .mhd, .mha, .nii or .nii.gz. An image gets a twin
/// NAME_stderr, and both hold their voxels as the phantom's file did. No file is replaced until all
/// are written, and none of `keep` ever is. Returns the files. Throws InputError or SystemError.
std::vector<std::filesystem::path> export_tally(
    const Array& tally, const std::filesystem::path& path,
    const std::vector<std::filesystem::path>& keep = {});

}  // namespace clatter
