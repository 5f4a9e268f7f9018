// Writes a tally for other programs.
#pragma once

#include "io/dicom/dose_writer.hpp"
#include "result/result.hpp"
#include "support/observer.hpp"

namespace clatter {

/// The name chooses the format: .csv, .3ddose, .mhd, .mha, .nii, .nii.gz or .dcm, which needs
/// `origin`. An image gets a twin NAME_stderr, and both hold their voxels as the phantom's file
/// did. No file is replaced until all are written, and none of `keep` ever is. Returns the files.
/// Throws InputError or SystemError.
std::vector<std::filesystem::path> export_tally(const Array& tally,
                                                const std::filesystem::path& path,
                                                const std::vector<InputFile>& keep = {},
                                                const dicom::DoseOrigin* origin = nullptr);

/// Writes a detector's images in the result's absolute units, and RTK's geometry beside them where
/// the detector follows the source. `image` is a Projection's name, or empty for the first.
std::vector<std::filesystem::path> export_stack(const Result& result, const Array& tally,
                                                const std::string& image,
                                                const std::filesystem::path& path,
                                                const std::vector<InputFile>& keep,
                                                Observer& observer = nobody());

}  // namespace clatter
