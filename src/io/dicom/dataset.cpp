#include "io/dicom/dataset.hpp"

#include <fmt/core.h>

#include <fstream>

#include "io/dicom/tags.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter::dicom {

bool Dataset::has(Tag tag) const { return !text(tag).empty() || !items(tag).empty(); }

std::string Dataset::text(Tag tag) const {
  const auto found = elements.find(tag.number);
  if (found == elements.end()) return {};
  const std::string_view padded = found->second.bytes;
  return std::string(trimmed(padded.substr(0, padded.find('\0'))));
}

std::vector<double> Dataset::numbers(Tag tag) const {
  std::vector<double> values;
  const std::string all = text(tag);
  for (const std::string_view word : split_words(all, "\\")) {
    const std::optional<double> value = parse_number(trimmed(word));
    if (!value) fail(fmt::format("its {} holds {}, which is no number", tag.name, in_quotes(word)));
    values.push_back(*value);
  }
  return values;
}

std::vector<double> Dataset::numbers(Tag tag, std::size_t count) const {
  std::vector<double> values = numbers(tag);
  if (values.size() == count) return values;
  fail(values.empty()
           ? fmt::format("it has no {}; export it again", tag.name)
           : fmt::format("its {} has {} values in place of {}", tag.name, values.size(), count));
}

Vector Dataset::point(Tag tag) const {
  const std::vector<double> mm = numbers(tag, 3);
  return {mm[0] / 10, mm[1] / 10, mm[2] / 10};
}

const std::vector<Dataset>& Dataset::items(Tag tag) const {
  static const std::vector<Dataset> none;
  const auto found = elements.find(tag.number);
  return found == elements.end() ? none : found->second.items;
}

Dataset& Dataset::set(Tag tag, std::string bytes) {
  if (bytes.size() % 2 == 1) bytes += tag.representation == std::string_view("UI") ? '\0' : ' ';
  elements[tag.number] = {std::move(bytes), {}, tag.representation};
  return *this;
}

Dataset& Dataset::set(Tag tag, const std::vector<double>& values) {
  if (tag.representation == std::string_view("US")) {
    const auto value = static_cast<std::uint16_t>(values.at(0));
    return set(tag, std::string(reinterpret_cast<const char*>(&value), sizeof value));
  }
  std::vector<std::string> words;
  for (const double value : values)
    words.push_back(fmt::format("{:.9g}", value));  // within 16 bytes
  return set(tag, joined(words, "\\"));
}

Dataset& Dataset::set(Tag tag, std::vector<Dataset> items) {
  elements[tag.number] = {{}, std::move(items), tag.representation};
  return *this;
}

void Dataset::fail(const std::string& message) const {
  throw InputError(fmt::format("{}: {}", file, printable(message)));
}

Dataset read(const std::filesystem::path& path, std::string_view wanted) {
  std::optional<Dataset> dataset = try_read(path);
  if (!dataset) throw InputError(fmt::format("{} is not a whole DICOM file", path.string()));
  if (dataset->text(tag::modality) != wanted) {
    dataset->fail(fmt::format("its modality is {}, and {} is needed here",
                              in_quotes(dataset->text(tag::modality)), wanted));
  }
  return std::move(*dataset);
}

std::string frame_key(const std::string& uid) { return uid.empty() ? "" : Hash().add(uid).hex(); }

bool is_dicom_file(const std::filesystem::path& path) {
  std::error_code absent;
  std::string start(132, '\0');
  if (std::filesystem::is_regular_file(path, absent))
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.ends_with("DICM") || format_extension(path) == ".dcm";
}

}  // namespace clatter::dicom
