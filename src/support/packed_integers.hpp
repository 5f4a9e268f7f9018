// Long arrays of unsigned integers, kept without their leading zero bytes.
//
// A run's sums take 40 bytes a bin on the device, of which about a third is in use. This removes
// the rest at the speed of a copy, where deflate would take longer than most runs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/large_vector.hpp"

namespace clatter {

__extension__ using Wide = unsigned __int128;

struct PackedIntegers {
  static constexpr std::size_t block = 256;      // values that share a width
  static constexpr std::size_t piece = 1 << 16;  // values that are packed and unpacked together

  std::size_t count = 0;
  std::vector<std::uint8_t> widths;               // in bytes, of each block
  std::vector<LargeVector<std::uint8_t>> pieces;  // little-endian

  /// All zero.
  explicit PackedIntegers(std::size_t size = 0)
      : count(size), widths((size + block - 1) / block), pieces((size + piece - 1) / piece) {}

  /// The bytes that the widths call for.
  [[nodiscard]] std::size_t piece_bytes(std::size_t number) const;

  /// Each takes one whole piece, which starts at `first`. Threads may work on different ones.
  /// Integer is Wide or std::uint64_t.
  template <class Integer>
  void pack(std::size_t first, std::span<const Integer> values);
  template <class Integer>
  void unpack(std::size_t first, std::span<Integer> values) const;

  [[nodiscard]] std::string hash() const;
  bool operator==(const PackedIntegers&) const = default;
};

}  // namespace clatter
