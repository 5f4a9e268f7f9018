#include "io/dicom/encoding.hpp"

#include <random>
#include "io/dicom/tags.hpp"
#include "physics/element.hpp"
#include "support/files.hpp"
#include "support/packed_integers.hpp"

#include <fmt/format.h>

namespace clatter::dicom {
namespace {

constexpr std::uint32_t item_start = 0xFFFEE000;
constexpr std::uint32_t item_end = 0xFFFEE00D;
constexpr std::uint32_t sequence_end = 0xFFFEE0DD;
constexpr std::uint32_t undefined_length = 0xFFFFFFFF;

constexpr const char* explicit_syntax = "1.2.840.10008.1.2.1";
constexpr const char* deflated_syntax = "1.2.840.10008.1.2.1.99";
constexpr const char* big_endian_syntax = "1.2.840.10008.1.2.2";

bool is_among(std::string_view type, std::string_view types) {
  return type.size() == 2 && types.find(type) != std::string_view::npos;
}

bool has_long_length(std::string_view type) {
  return is_among(type, "OB OD OF OL OV OW SQ SV UC UN UR UT UV");
}

class Parser {
 public:
  Parser(std::string_view bytes, const Dataset& file) : rest_(bytes), file_(&file) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  /// The file's own group, which is always little-endian.
  Dataset meta_group() {
    Dataset meta{file_->file};
    for (const bool typed = names_types(); rest_.starts_with(std::string_view("\2\0", 2));)
      add_element(meta, typed);
    return meta;
  }

  void add_all(Dataset& dataset) {
    // Files are found whose transfer syntax says otherwise, so the first element decides.
    const bool typed = names_types();
    while (!rest_.empty() && !dataset.elements.contains(tag::pixel_data.number))
      add_element(dataset, typed);
  }

 private:
  [[noreturn]] void fail() const {
    file_->fail(
        "it is not a whole DICOM file: it is cut short or damaged; copy or export it again");
  }

  [[nodiscard]] bool big_endian() const { return file_->syntax == big_endian_syntax; }

  [[nodiscard]] bool names_types() const {
    const auto is_capital = [&](std::size_t at) { return rest_[at] >= 'A' && rest_[at] <= 'Z'; };
    return rest_.size() >= 6 && is_capital(4) && is_capital(5);
  }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) fail();
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::uint32_t take_number(std::size_t size) {
    const std::string_view bytes = take(size);
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < size; ++i)
      number = number << 8 | static_cast<std::uint8_t>(bytes[big_endian() ? i : size - 1 - i]);
    return number;
  }

  std::uint32_t take_tag() {
    const std::uint32_t group = take_number(2);
    return group << 16 | take_number(2);
  }

  /// Takes a delimiter if it comes next.
  bool take_end(std::uint32_t delimiter) {
    if (Parser(*this).take_tag() != delimiter) return false;
    take(8);
    return true;
  }

  /// Calls `read` with a parser until what has this length, or ends in this delimiter, is used up.
  template <class Read>
  void within(std::uint32_t length, std::uint32_t delimiter, Read read) {
    constexpr int deepest = 64;
    Parser inner(length == undefined_length ? rest_ : take(length), *file_);
    inner.depth_ = depth_ + 1;
    if (inner.depth_ > deepest) fail();
    while (length == undefined_length ? !inner.take_end(delimiter) : inner.left() > 0) read(inner);
    if (length == undefined_length) rest_ = inner.rest_;
  }

  Dataset take_item(bool typed, bool of_pixels) {
    if (take_tag() != item_start) fail();
    const std::uint32_t length = take_number(4);
    Dataset item{file_->file};
    if (of_pixels) {
      take(length);
    } else {
      typed = typed && names_types();
      within(length, item_end, [&](Parser& inner) { inner.add_element(item, typed); });
    }
    return item;
  }

  void add_element(Dataset& dataset, bool typed) {
    const std::uint32_t number = take_tag();
    if (number >> 16 == 0xFFFE || (typed && number != 0 && !Parser(*this).has_type())) fail();
    Dataset::Element element{.representation = std::string(take(typed ? 2 : 0))};
    const std::string& type = element.representation;
    if (has_long_length(type)) take(2);
    const std::uint32_t length = take_number(typed && !has_long_length(type) ? 2 : 4);
    const bool is_private = (number >> 16) % 2 == 1;
    const bool of_pixels = number == tag::pixel_data.number;
    // Without a type, only its first item's tag tells a sequence.
    const bool looks_like_items = (!typed || type == "UN") && !of_pixels && length >= 8 &&
                                  Parser(*this).take_tag() == item_start;
    if (length == undefined_length || (!is_private && (type == "SQ" || looks_like_items))) {
      within(length, sequence_end,
             [&](Parser& inner) { element.items.push_back(inner.take_item(typed, of_pixels)); });
    } else {
      element.bytes = take(length);
      if (big_endian()) swap_bytes(element);
    }
    if (is_private || (number & 0xFFFF) == 0) return;  // the second is a group's length, or padding
    if (!dataset.elements.emplace(number, std::move(element)).second) fail();
  }

  bool has_type() {
    return std::ranges::all_of(take(2), [](char letter) { return letter >= 'A' && letter <= 'Z'; });
  }

  static void swap_bytes(Dataset::Element& element) {
    const std::string& type = element.representation;
    const std::size_t size = is_among(type, "AT OW SS US")      ? 2
                             : is_among(type, "FL OF OL SL UL") ? 4
                             : is_among(type, "FD OD")          ? 8
                                                                : 1;
    for (std::size_t at = 0; at + size <= element.bytes.size(); at += size)
      std::reverse(&element.bytes[at], &element.bytes[at + size]);
  }

  std::string_view rest_;
  const Dataset* file_;
  int depth_ = 0;
};

std::string inflated(const std::filesystem::path& path, std::size_t offset) {
  InputStream stream(path, Packing::bare_deflate, offset);
  std::string bytes;
  std::string block(1 << 16, '\0');
  while (const std::size_t count = stream.read(block.data(), block.size()))
    bytes.append(block, 0, count);
  return bytes;
}

std::string little_endian(std::size_t number, std::size_t size) {
  return {reinterpret_cast<const char*>(&number), size};
}

std::string encoded(const Dataset& dataset) {
  const auto tag_bytes = [](std::uint32_t number) {
    return little_endian(number >> 16, 2) + little_endian(number, 2);
  };
  std::string all;
  for (const auto& [number, element] : dataset.elements) {
    std::string value = element.bytes;
    for (const Dataset& item : element.items) {
      const std::string inner = encoded(item);
      value += tag_bytes(item_start) + little_endian(inner.size(), 4) + inner;
    }
    all += tag_bytes(number) + element.representation;
    all += has_long_length(element.representation) ? little_endian(value.size() << 16, 6)
                                                   : little_endian(value.size(), 2);
    all += value;
  }
  return all;
}

}  // namespace

Dataset decode(const std::filesystem::path& path) {
  constexpr std::size_t preamble = 128;
  const std::string bytes = read_file(path);
  const bool has_preamble = bytes.size() >= preamble && bytes.compare(preamble, 4, "DICM") == 0;
  Dataset dataset{path.string()};
  Parser parser(std::string_view(bytes).substr(has_preamble ? preamble + 4 : 0), dataset);
  const Dataset meta = parser.meta_group();
  dataset.syntax = meta.text(tag::transfer_syntax);
  if (dataset.syntax == deflated_syntax) {
    Parser(inflated(path, bytes.size() - parser.left()), dataset).add_all(dataset);
  } else {
    parser.add_all(dataset);
  }
  constexpr const char* directory_class = "1.2.840.10008.1.3.10";
  if (!dataset.has(tag::modality) && meta.text(tag::stored_class) != directory_class)
    dataset.fail("it is not a whole DICOM file: it has no Modality; copy or export it again");
  return dataset;
}

Dataset decode_header(const std::filesystem::path& path) {
  Dataset dataset = decode(path);
  if (const auto pixels = dataset.elements.find(tag::pixel_data.number);
      pixels != dataset.elements.end())
    std::exchange(pixels->second, {});
  return dataset;
}

std::string file_bytes(const Dataset& dataset) {
  const std::string meta =
      encoded(Dataset()
                  .set(tag::meta_version, std::string("\0\1", 2))
                  .set(tag::stored_class, dataset.text(tag::class_uid))
                  .set(tag::stored_instance, dataset.text(tag::instance_uid))
                  .set(tag::transfer_syntax, explicit_syntax)
                  .set(tag::implementation, "2.25.163429817466280571093285620458713904271"));
  return std::string(128, '\0') + "DICM" +
         encoded(Dataset().set(tag::meta_length, little_endian(meta.size(), 4))) + meta +
         encoded(dataset);
}

std::string new_uid() {
  std::random_device entropy;
  Wide number = 0;
  for (int word = 0; word < 4; ++word) number = number << 32 | entropy();
  return fmt::format("2.25.{}", number);
}

}  // namespace clatter::dicom
