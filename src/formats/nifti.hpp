// NIfTI-1 in one file, plain or gzipped. Field names and offsets are those of nifti1.h.
#pragma once

#include <filesystem>
#include <string>

#include "formats/image.hpp"

namespace clatter {

/// Placed by the sform, else by the qform, else by the voxel sizes alone.
Image read_nifti(const std::filesystem::path& path);

/// The header for little-endian floats that follow it. The steps must lie along the axes. Throws
/// InputError for more voxels along one than the header can count.
std::string nifti_header(const ImageLayout& layout, const std::string& description);

}  // namespace clatter
