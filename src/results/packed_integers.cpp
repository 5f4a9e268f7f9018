#include "results/packed_integers.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include "results/sums.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"

namespace clatter {

namespace {

static_assert(std::endian::native == std::endian::little);

// All the values of a block have one width, in bytes.
constexpr std::size_t packed_block = 256;
constexpr std::size_t blocks_a_task = 256;

/// Where each block starts, and where the last one ends.
std::vector<std::size_t> block_offsets(const std::vector<std::uint8_t>& widths, std::size_t count) {
  std::vector<std::size_t> offsets(widths.size() + 1);
  for (std::size_t block = 0; block < widths.size(); ++block) {
    const std::size_t length = std::min(packed_block, count - block * packed_block);
    offsets[block + 1] = offsets[block] + widths[block] * length;
  }
  return offsets;
}

/// Calls `work(block, values of the block)` for every block, from several threads.
template <class Integer, class Work>
void for_each_block(std::span<Integer> values, const Work& work) {
  parallel_ranges(values.size(), packed_block * blocks_a_task,
                  [&](std::size_t at, std::size_t end) {
                    for (; at < end; at += packed_block) {
                      work(at / packed_block, values.subspan(at, std::min(packed_block, end - at)));
                    }
                  });
}

std::string packed_hash(std::span<const std::uint8_t> widths, std::span<const std::uint8_t> bytes) {
  Hash hash;
  for (const auto part : {widths, bytes}) {
    hash.add(std::string_view(reinterpret_cast<const char*>(part.data()), part.size()));
  }
  return hash.hex();
}

}  // namespace

template <class Integer>
void write_packed(const hdf5::Node& parent, const std::string& name,
                  const std::vector<Integer>& values) {
  std::vector<std::uint8_t> widths((values.size() + packed_block - 1) / packed_block);
  for_each_block(std::span(values), [&](std::size_t block, std::span<const Integer> part) {
    Integer bits = 0;
    for (const Integer value : part) bits |= value;
    for (; bits != 0; bits >>= 8) ++widths[block];
  });

  const std::vector<std::size_t> offsets = block_offsets(widths, values.size());
  const auto storage = std::make_unique_for_overwrite<std::uint8_t[]>(offsets.back());
  for_each_block(std::span(values), [&](std::size_t block, std::span<const Integer> part) {
    // Whole values are copied, each over the zeros of the last: a copy of fixed size is one move.
    std::array<std::uint8_t, packed_block * sizeof(Integer)> staged;
    const std::size_t width = widths[block];
    if (width == 0) return;
    for (std::size_t i = 0; i < part.size(); ++i) {
      std::memcpy(&staged[i * width], &part[i], sizeof(Integer));
    }
    std::memcpy(&storage[offsets[block]], staged.data(), part.size() * width);
  });

  const std::span<const std::uint8_t> bytes(storage.get(), offsets.back());
  const hdf5::Node group = parent.add_group(name);
  group.set_number<std::uint64_t>("count", values.size());
  group.set_text("hash", packed_hash(widths, bytes));
  group.add_numbers("widths", widths);
  group.add_array("bytes", bytes, {bytes.size()});
}

template <class Integer>
std::vector<Integer> read_packed(const hdf5::Node& group) {
  const auto count = group.number_attribute<std::uint64_t>("count");
  const auto widths = group["widths"].numbers<std::uint8_t>();
  const auto bytes = group["bytes"].numbers<std::uint8_t>();
  if (packed_hash(widths, bytes) != group.text_attribute("hash")) {
    group.fail("its bytes have changed since they were written");
  }
  const std::vector<std::size_t> offsets = block_offsets(widths, count);
  const auto too_wide = [](std::size_t width) { return width > sizeof(Integer); };
  if (widths.size() != count / packed_block + (count % packed_block != 0) ||
      std::any_of(widths.begin(), widths.end(), too_wide) || offsets.back() != bytes.size()) {
    group.fail("its sizes do not agree");
  }

  std::vector<Integer> values(count);
  for_each_block(std::span(values), [&](std::size_t block, std::span<Integer> part) {
    const std::size_t width = widths[block];
    for (std::size_t i = 0; width > 0 && i < part.size(); ++i) {
      std::memcpy(&part[i], &bytes[offsets[block] + i * width], width);
    }
  });
  return values;
}

template void write_packed(const hdf5::Node&, const std::string&, const std::vector<Wide>&);
template void write_packed(const hdf5::Node&, const std::string&,
                           const std::vector<std::uint64_t>&);
template std::vector<Wide> read_packed(const hdf5::Node&);
template std::vector<std::uint64_t> read_packed(const hdf5::Node&);

}  // namespace clatter
