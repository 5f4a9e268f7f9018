#include "io/hdf5/packed_file.hpp"

#include <algorithm>
#include <future>

namespace clatter {

void write_packed(const hdf5::Node& parent, const std::string& name, const PackedIntegers& values) {
  std::future<std::string> hash = std::async(std::launch::async, [&] { return values.hash(); });
  const hdf5::Node group = parent.add_group(name);
  group.set_number<std::uint64_t>("count", values.count);
  group.add_numbers("widths", values.widths);
  group.add_pieces("bytes", values.pieces);
  group.set_text("hash", hash.get());
}

PackedIntegers read_packed(const hdf5::Node& group, std::size_t widest) {
  const auto count = group.number_attribute<std::uint64_t>("count");
  std::vector<std::uint8_t> widths = group["widths"].numbers<std::uint8_t>();
  const auto require = [&](bool holds) {
    if (!holds) group.fail("its bytes have changed since they were written");
  };
  require(widths.size() == count / PackedIntegers::block + (count % PackedIntegers::block != 0) &&
          std::ranges::all_of(widths, [&](std::size_t width) { return width <= widest; }));
  PackedIntegers values(count);
  values.widths = std::move(widths);

  const hdf5::Node bytes = group["bytes"];
  const std::size_t stored = bytes.element_count();
  std::size_t first = 0;
  for (std::size_t number = 0; number < values.pieces.size();
       first += values.pieces[number++].size()) {
    require(first + values.piece_bytes(number) <= stored);
    values.pieces[number].resize(values.piece_bytes(number));
    bytes.read_into<std::uint8_t>(values.pieces[number], first);
  }
  require(first == stored && values.hash() == group.text_attribute("hash"));
  return values;
}

}  // namespace clatter
