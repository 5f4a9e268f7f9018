// A three-dimensional image of numbers, laid along the axes of its file's world.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <vector>

#include "io/images/image_layout.hpp"
#include "support/input_stream.hpp"
#include "support/keys/node.hpp"
#include "support/large_vector.hpp"
#include "support/observer.hpp"

namespace clatter {

/// How a file stores one voxel's value.
struct VoxelEncoding {
  using Kind = NumberBlock::Kind;

  Kind kind = Kind::unsigned_integer;
  std::size_t bytes = 1;
  bool big_endian = false;
  double slope = 1;
  double intercept = 0;

  /// `stored` holds the bytes as load_bytes leaves them.
  [[nodiscard]] double value(std::uint64_t stored) const;
};

/// 1, 2, 4 or 8 bytes, the first in the lowest place.
inline std::uint64_t load_bytes(const char* from, std::size_t count) {
  const auto load = [from](auto word) -> std::uint64_t {
    std::memcpy(&word, from, sizeof word);
    return word;
  };
  return count == 1   ? load(std::uint8_t{})
         : count == 2 ? load(std::uint16_t{})
         : count == 4 ? load(std::uint32_t{})
                      : load(std::uint64_t{});
}

/// Voxels stay as they were stored, since a CT as doubles would take four times the memory.
struct Image {
  Grid grid;
  Orientation orientation;
  VoxelEncoding encoding;
  std::vector<char> data;                    // in the grid's order, whatever the file's
  std::vector<std::filesystem::path> files;  // all that were read
  const char* borrowed = nullptr;  // in place of `data`, where the voxels are somebody else's

  [[nodiscard]] std::uint64_t stored(std::size_t voxel) const {
    return load_bytes((borrowed ? borrowed : data.data()) + voxel * encoding.bytes, encoding.bytes);
  }
  [[nodiscard]] double value(std::size_t voxel) const { return encoding.value(stored(voxel)); }
};

/// Whether the name is that of a MetaImage (.mhd, .mha) or of a NIfTI file (.nii, .nii.gz).
bool is_image_name(const std::filesystem::path& path);

/// In the coordinates of a phantom with the given orientation; in the file's own, where that is no
/// patient. Throws InputError.
Image read_image(const std::filesystem::path& path, const Orientation& frame = {},
                 Observer& observer = nobody());

/// Reads the voxels that a header has described, which are all that is left of `stream`.
Image read_voxels(InputStream& stream, const ImageLayout& layout, const VoxelEncoding& encoding);

/// The same for voxels in memory, in the layout's order.
Image laid_out(std::vector<char> voxels, const ImageLayout& layout, const VoxelEncoding& encoding);

LargeVector<double> values_of(const Image& image);

/// The double that a float stands for in decimal: 1.03, not 1.0299999713897705.
double widened(float value);

}  // namespace clatter
