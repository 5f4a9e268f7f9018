#include "support/packed_integers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "support/hash.hpp"

namespace clatter {

static_assert(std::endian::native == std::endian::little);

std::size_t PackedIntegers::piece_bytes(std::size_t number) const {
  std::size_t bytes = 0;
  for (std::size_t at = number * piece; at < std::min(count, (number + 1) * piece); at += block) {
    bytes += widths[at / block] * std::min(block, count - at);
  }
  return bytes;
}

template <class Integer>
void PackedIntegers::pack(std::size_t first, std::span<const Integer> values) {
  const auto block_at = [&](std::size_t at) {
    return values.subspan(at, std::min(block, values.size() - at));
  };
  for (std::size_t at = 0; at < values.size(); at += block) {
    Integer bits = 0;
    for (const Integer value : block_at(at)) bits |= value;
    std::uint8_t& width = widths[(first + at) / block];
    for (width = 0; bits != 0; bits >>= 8) ++width;
  }
  LargeVector<std::uint8_t>& bytes = pieces[first / piece];
  bytes.resize(piece_bytes(first / piece));
  for (std::size_t at = 0, written = 0; at < values.size(); at += block) {
    const std::size_t width = widths[(first + at) / block];
    if (width == 0) continue;
    // Whole values are copied, each over the zeros of the last: a copy of fixed size is one move.
    std::array<std::uint8_t, block * sizeof(Integer)> staged;
    std::size_t length = 0;
    for (const Integer& value : block_at(at)) {
      std::memcpy(&staged[length], &value, sizeof value);
      length += width;
    }
    std::memcpy(&bytes[written], staged.data(), length);
    written += length;
  }
}

template <class Integer>
void PackedIntegers::unpack(std::size_t first, std::span<Integer> values) const {
  const std::uint8_t* next = pieces[first / piece].data();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t width = widths[(first + i) / block];
    values[i] = 0;
    if (width > 0) std::memcpy(&values[i], next, width);
    next += width;
  }
}

std::string PackedIntegers::hash() const {
  const auto as_text = [](const auto& bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  Hash hash;
  hash.add(as_text(widths));
  std::size_t total = 0;
  for (const auto& bytes : pieces) {
    hash.add_words(as_text(bytes));
    total += bytes.size();
  }
  return hash.add(total).hex();
}

template void PackedIntegers::pack(std::size_t, std::span<const Wide>);
template void PackedIntegers::pack(std::size_t, std::span<const std::uint64_t>);
template void PackedIntegers::unpack(std::size_t, std::span<Wide>) const;
template void PackedIntegers::unpack(std::size_t, std::span<std::uint64_t>) const;

}  // namespace clatter
