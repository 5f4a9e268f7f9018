#include "io/images/metaimage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter {
namespace {

namespace fs = std::filesystem;

class MetaHeader {
 public:
  /// MetaIO has several names for some fields.
  using Names = std::vector<std::string>;

  explicit MetaHeader(const fs::path& path) : name_(path.string()) {
    std::string start(std::size_t{1} << 20, '\0');
    start.resize(InputStream(path, Packing::plain).read(start.data(), start.size()));
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) start = as_utf8(start);
    for (int line = 1; !fields_.contains("elementdatafile"); ++line) {
      if (bytes_ >= start.size()) {
        fail("it has no ElementDataFile line, so it is cut short or is no MetaImage header");
      }
      const std::string text = start.substr(bytes_, start.find('\n', bytes_) - bytes_);
      bytes_ += text.size() + 1;
      const std::size_t equals = text.find_first_of("=:");
      if (equals == std::string::npos) continue;
      const std::string key = lowercase(trimmed(as_utf8(text.substr(0, equals))));
      fields_[key] = {std::string(trimmed(text.substr(equals + 1))), line};
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Empty if absent.
  [[nodiscard]] std::string text(const Names& names) const {
    const Field* const field = find(names);
    return field ? field->text : "";
  }

  /// As many as `fallback` has, which stands in for an absent field.
  [[nodiscard]] std::vector<double> numbers(const Names& names,
                                            std::vector<double> fallback) const {
    if (!find(names)) return fallback;
    const std::string all = text(names);
    const std::vector<std::string_view> words = split_words(all);
    for (std::size_t i = 0; i < fallback.size(); ++i) {
      const auto value = words.size() == fallback.size() ? parse_number(words[i]) : std::nullopt;
      if (!value) refuse(names, fmt::format("write {} finite numbers", fallback.size()));
      fallback[i] = *value;
    }
    return fallback;
  }

  [[nodiscard]] double number(const Names& names, double fallback) const {
    return numbers(names, {fallback})[0];
  }

  [[nodiscard]] bool flag(const Names& names) const {
    const std::string word = lowercase(text(names));
    if (word == "true" || word == "t" || word == "1") return true;
    if (word.empty() || word == "false" || word == "f" || word == "0") return false;
    refuse(names, "write True or False");
  }

  [[noreturn]] void refuse(const Names& names, const std::string& cure) const {
    const Field* const field = find(names);
    if (!field) fail(fmt::format("{} is missing; {}", names[0], cure));
    throw InputError(fmt::format("{}:{}: {} is {}; {}", name_, field->line, names[0],
                                 in_quotes(field->text), cure));
  }

 private:
  struct Field {
    std::string text;
    int line = 0;
  };

  [[nodiscard]] const Field* find(const Names& names) const {
    for (const std::string& name : names) {
      if (const auto at = fields_.find(lowercase(name)); at != fields_.end()) return &at->second;
    }
    return nullptr;
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(name_ + ": " + message);
  }

  std::string name_;
  std::map<std::string, Field> fields_;
  std::size_t bytes_ = 0;
};

ImageLayout meta_layout(const MetaHeader& header) {
  if (header.number({"NDims"}, 0) != 3) header.refuse({"NDims"}, "a phantom has 3 dimensions");
  if (header.text({"DimSize"}).empty()) header.refuse({"DimSize"}, "give the counts of voxels");
  const std::string unit = header.text({"DistanceUnits"});
  const auto exponent = unit_exponent(unit.empty() || unit == "?" ? "mm" : unit, Dimension::length);
  if (!exponent) header.refuse({"DistanceUnits"}, "write um, mm or cm");
  const double to_mm = std::pow(10, *exponent + 1);

  const std::vector<double> counts = header.numbers({"DimSize"}, {0, 0, 0});
  const std::vector<double> spacing = header.numbers({"ElementSpacing", "ElementSize"}, {1, 1, 1});
  const std::vector<double> origin = header.numbers({"Offset", "Position", "Origin"}, {0, 0, 0});
  // Each three numbers are the direction of one of the file's axes.
  const std::vector<double> matrix =
      header.numbers({"TransformMatrix", "Rotation", "Orientation"}, {1, 0, 0, 0, 1, 0, 0, 0, 1});
  ImageLayout layout{PatientAxes::lps};
  for (std::size_t i = 0; i < 3; ++i) {
    layout.counts[i] = counts[i];
    layout.origin[i] = to_mm * origin[i];
    layout.steps[i] =
        to_mm * spacing[i] * Vector{matrix[3 * i], matrix[3 * i + 1], matrix[3 * i + 2]};
  }
  return layout;
}

VoxelEncoding meta_encoding(const MetaHeader& header) {
  using enum VoxelEncoding::Kind;
  // MetaIO's long has four bytes on every machine.
  static const std::map<std::string, VoxelEncoding> types{
      {"met_char", {signed_integer, 1}},      {"met_uchar", {unsigned_integer, 1}},
      {"met_short", {signed_integer, 2}},     {"met_ushort", {unsigned_integer, 2}},
      {"met_int", {signed_integer, 4}},       {"met_uint", {unsigned_integer, 4}},
      {"met_long", {signed_integer, 4}},      {"met_ulong", {unsigned_integer, 4}},
      {"met_long_long", {signed_integer, 8}}, {"met_ulong_long", {unsigned_integer, 8}},
      {"met_float", {floating, 4}},           {"met_double", {floating, 8}}};
  const auto type = types.find(lowercase(header.text({"ElementType"})));
  if (type == types.end()) header.refuse({"ElementType"}, "use a number's, such as MET_SHORT");
  if (header.number({"ElementNumberOfChannels"}, 1) != 1) {
    header.refuse({"ElementNumberOfChannels"}, "a phantom has one value in each voxel");
  }
  if (!header.text({"BinaryData"}).empty() && !header.flag({"BinaryData"})) {
    header.refuse({"BinaryData"}, "save the image with binary data");
  }
  VoxelEncoding encoding = type->second;
  encoding.big_endian = header.flag({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"});
  encoding.slope = header.number({"ElementToIntensityFunctionSlope"}, 1);
  encoding.intercept = header.number({"ElementToIntensityFunctionOffset"}, 0);
  return encoding;
}

}  // namespace

Image read_metaimage(const fs::path& path, const Orientation& frame) {
  const MetaHeader header(path);
  const ImageLayout layout = from_itk(meta_layout(header), frame);
  const VoxelEncoding encoding = meta_encoding(header);

  const std::string named = header.text({"ElementDataFile"});
  const bool local = lowercase(named) == "local";
  const fs::path data_file = local ? path : path.parent_path() / named;
  std::error_code absent;
  const auto file_bytes = static_cast<double>(fs::file_size(data_file, absent));
  if (absent) {
    header.refuse({"ElementDataFile"},
                  named.starts_with("LIST") || named.find('%') != std::string::npos
                      ? "save the slices as one image"
                      : "no such file lies beside the header; put it there");
  }

  // CompressedDataSize is not used: real files understate it, and the stream marks its own end.
  const bool compressed = header.flag({"CompressedData"});
  double offset = header.number({"HeaderSize"}, 0);
  if (offset == -1 && !compressed) {  // the voxels are the end of the file
    const double voxels = layout.counts[0] * layout.counts[1] * layout.counts[2];
    offset = std::fmax(0, file_bytes - voxels * static_cast<double>(encoding.bytes));
  }
  if (offset < 0 || offset > file_bytes)
    header.refuse({"HeaderSize"}, "give the data's first byte");
  InputStream stream(data_file, compressed ? Packing::deflated : Packing::plain,
                     std::max(static_cast<std::size_t>(offset), local ? header.bytes() : 0));
  Image image = read_voxels(stream, layout, encoding);
  image.files = local ? std::vector{path} : std::vector{path, data_file};
  return image;
}

std::string metaimage_header(const ImageLayout& layout, const std::string& data_file) {
  const auto three = [](const std::array<double, 3>& values) {
    return fmt::format("{:.13g} {:.13g} {:.13g}", values[0] + 0.0, values[1] + 0.0,
                       values[2] + 0.0);
  };
  const auto& [i, j, k] = layout.steps;
  return fmt::format(
      "ObjectType = Image\nNDims = 3\nBinaryData = True\nBinaryDataByteOrderMSB = False\n"
      "CompressedData = False\nTransformMatrix = {} {} {}\nOffset = {}\nElementSpacing = {}\n"
      "DimSize = {}\nElementType = MET_FLOAT\nElementDataFile = {}\n",
      three(normalized(i)), three(normalized(j)), three(normalized(k)), three(layout.origin),
      three({length(i), length(j), length(k)}), three(layout.counts), data_file);
}

}  // namespace clatter
