// The stored values of a DICOM image.
#pragma once

#include <array>
#include <filesystem>
#include <vector>

namespace clatter::dicom {

struct Pixels {
  std::array<std::size_t, 3> counts{};  // columns, rows and frames
  std::vector<double> values;
};

/// Throws InputError for pixels that are damaged, or are compressed in a build without GDCM.
Pixels read_pixels(const std::filesystem::path& path);

}  // namespace clatter::dicom
