#include "model/geometry/orientation.hpp"

#include <algorithm>

#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {

std::string directions_text(PatientAxes axes) {
  constexpr std::array texts{
      "", "x points to the patient's left, y to the back and z to the head (LPS)",
      "x points to the patient's right, y to the front and z to the head (RAS)"};
  return texts[static_cast<std::size_t>(axes)];
}

Placement Placement::inverse() const {
  const double volume = dot(steps[0], cross(steps[1], steps[2]));
  Placement back;
  for (std::size_t row = 0; row < 3; ++row) {
    const Vector dual = (1 / volume) * cross(steps[(row + 1) % 3], steps[(row + 2) % 3]);
    for (std::size_t column = 0; column < 3; ++column) back.steps[column][row] = dual[column];
  }
  back.origin = -1 * back.vector(origin);
  return back;
}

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
