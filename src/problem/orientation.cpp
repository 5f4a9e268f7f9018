#include "problem/orientation.hpp"

#include <algorithm>

#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {

std::string orientation_text(const Orientation& orientation) {
  std::string text(name_of(orientation.patient));
  for (std::size_t i = 0; i < 3; ++i) {
    text += {' ', orientation.reversed[i] ? '-' : '+', "xyz"[orientation.axes[i]]};
  }
  return text;
}

std::optional<Orientation> parse_orientation(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  if (words.size() != 4) return std::nullopt;
  Orientation orientation{from_name<PatientAxes>(words[0]).value_or(PatientAxes::none)};
  for (std::size_t i = 0; i < 3; ++i) {
    orientation.reversed[i] = words[i + 1].front() == '-';
    orientation.axes[i] = words[i + 1].back() - 'x';
  }
  const bool valid = std::ranges::is_permutation(orientation.axes, Orientation{}.axes) &&
                     orientation_text(orientation) == text;
  return valid ? std::optional(orientation) : std::nullopt;
}

}  // namespace clatter
