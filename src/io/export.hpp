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

/// Whether an export of the tally to this name is a stack of its views.
bool exports_as_stack(const Array& tally, const std::filesystem::path& path);

/// Writes a detector's images in the result's absolute units, and RTK's geometry beside them where
/// the detector follows the source. `image` is a Projection's name, or empty for the first.
std::vector<std::filesystem::path> export_stack(const Result& result, const Array& tally,
                                                const std::string& image,
                                                const std::filesystem::path& path,
                                                const std::vector<std::filesystem::path>& keep);

}  // namespace clatter
