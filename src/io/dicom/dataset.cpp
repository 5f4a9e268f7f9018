#include "io/dicom/dataset.hpp"

#include <fmt/format.h>

#include <fstream>

#include <climits>
#include <numeric>
#include "io/dicom/character_sets.hpp"
#include "io/dicom/encoding.hpp"
#include "io/dicom/tags.hpp"
#include "physics/element.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/input_stream.hpp"
#include "support/names.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter::dicom {

namespace {

template <class Number>
std::vector<double> binary_numbers(const std::string& bytes) {
  std::vector<Number> values(bytes.size() / sizeof(Number));
  std::copy_n(bytes.data(), values.size() * sizeof(Number), reinterpret_cast<char*>(values.data()));
  return {values.begin(), values.end()};
}

bool is_binary(Tag tag) {
  const std::string_view type = tag.representation;
  return type == "US" || type == "FL" || type == "FD";
}

}  // namespace

bool Dataset::Element::is_empty() const {
  return items.empty() && bytes.find_first_not_of(std::string_view(" \0", 2)) == std::string::npos;
}

bool Dataset::has(Tag tag) const {
  const auto found = elements.find(tag.number);
  return found != elements.end() &&
         (is_binary(tag) ? !found->second.bytes.empty() : !found->second.is_empty());
}

std::string Dataset::text(Tag tag) const {
  const auto found = elements.find(tag.number);
  if (found == elements.end()) return {};
  const std::string_view padded = found->second.bytes;
  return std::string(trimmed(padded.substr(0, padded.find('\0'))));
}

std::vector<double> Dataset::numbers(Tag tag) const {
  if (is_binary(tag) && has(tag)) {
    const std::string& bytes = elements.at(tag.number).bytes;
    const char size = tag.representation[1];
    std::vector<double> values = size == 'S'   ? binary_numbers<std::uint16_t>(bytes)
                                 : size == 'L' ? binary_numbers<float>(bytes)
                                               : binary_numbers<double>(bytes);
    if (!std::isfinite(std::accumulate(values.begin(), values.end(), 0.0)))
      fail(fmt::format("its {} is no number", tag.name));
    return values;
  }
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

int Dataset::whole(Tag tag) const {
  const double value = number(tag);
  if (value != std::floor(value) || std::abs(value) > INT_MAX)
    fail(fmt::format("its {} is no whole number", tag.name));
  return static_cast<int>(value);
}

Vector Dataset::point(Tag tag) const {
  const std::vector<double> mm = numbers(tag, 3);
  return {mm[0] / 10, mm[1] / 10, mm[2] / 10};
}

const std::vector<Dataset>& Dataset::items(Tag tag) const {
  static const std::vector<Dataset> none;
  const auto found = elements.find(tag.number);
  if (found == elements.end()) return none;
  if (!found->second.bytes.empty())
    fail(fmt::format("its {} is damaged; copy or export it again", tag.name));
  return found->second.items;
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
  Dataset dataset = decode_header(path);
  if (dataset.text(tag::modality) != wanted) {
    dataset.fail(fmt::format("its modality is {}, and {} is needed here",
                             in_quotes(dataset.text(tag::modality)), wanted));
  }
  return dataset;
}

std::string uid_key(const std::string& uid) { return uid.empty() ? "" : Hash().add(uid).hex(); }

std::optional<PatientPosition> patient_position(const Dataset& holder) {
  const std::string word = holder.text(tag::patient_position);
  const auto position = from_name<PatientPosition>(word);
  if (!position && !word.empty())
    holder.fail(fmt::format("the patient position {} is not modelled", in_quotes(word)));
  return position;
}

Identity identity_of(const Dataset& object) {
  const std::string frame = object.text(tag::frame_uid);
  const std::string id = object.text(tag::patient_id);
  return {uid_key(frame), frame.empty() || id.empty() ? "" : uid_key(frame + ' ' + id), id,
          decoded_text(object.text(tag::patient_name), object.text(tag::character_set)),
          patient_position(object)};
}

bool is_dicom_file(const std::filesystem::path& path) {
  std::error_code absent;
  std::string start(132, '?');
  if (std::filesystem::is_regular_file(path, absent))
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  // Without a preamble, a file opens with one of the first elements of the group 2 or 8.
  const bool bare = (start[0] == 2 || start[0] == 8) && start[1] == 0 && start[2] >= 0 &&
                    start[2] <= 0x16 && start[3] == 0;
  return bare || start.ends_with("DICM") || format_extension(path) == ".dcm";
}

}  // namespace clatter::dicom
