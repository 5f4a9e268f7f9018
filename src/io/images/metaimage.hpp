// ITK's MetaImage: a header of `key = value` lines, with the voxels after it (.mha) or in a file
// of their own (.mhd).
#pragma once

#include <filesystem>
#include <string>

#include "io/images/image.hpp"

namespace clatter {

Image read_metaimage(const std::filesystem::path& path, const Orientation& frame);

/// The header for little-endian floats in `data_file`, which is "LOCAL" if they follow it.
std::string metaimage_header(const ImageLayout& layout, const std::string& data_file);

}  // namespace clatter
