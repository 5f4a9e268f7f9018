// Writes a tally for other programs.
#pragma once

#include <filesystem>
#include <vector>

#include "io/dicom/dose_writer.hpp"
#include "model/result.hpp"

namespace clatter {

/// The name chooses the format: .csv, .3ddose, .mhd, .mha, .nii, .nii.gz or .dcm, which needs
/// `origin`. An image gets a twin NAME_stderr, and both hold their voxels as the phantom's file
/// did. No file is replaced until all are written, and none of `keep` ever is. Returns the files.
/// Throws InputError or SystemError.
std::vector<std::filesystem::path> export_tally(const Array& tally,
                                                const std::filesystem::path& path,
                                                const std::vector<std::filesystem::path>& keep = {},
                                                const dicom::DoseOrigin* origin = nullptr);

}  // namespace clatter
