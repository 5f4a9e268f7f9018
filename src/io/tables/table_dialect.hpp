// Works out how a table's lines are divided, from the lines themselves.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clatter {

using Cells = std::vector<std::string>;

Cells without_empty(Cells cells);

/// The delimiter, and the first two columns of numbers.
struct Dialect {
  char delimiter = ' ';
  std::array<std::size_t, 2> numbers{};
  auto operator<=>(const Dialect&) const = default;

  /// How many of those two columns hold a number in this row.
  [[nodiscard]] std::ptrdiff_t numbers_in(const Cells& cells) const;
};

/// The one that fits the most of the last lines. A comma has to do better than a semicolon or a
/// tab, as it may be a decimal mark.
std::optional<Dialect> likeliest_dialect(const std::vector<std::string>& lines);

/// The headings over `width` columns; none if the line cannot be divided so.
/// Between blanks, a unit stays with the name before it: "Energy (keV)  Photons per keV".
Cells split_headings(std::string_view line, char delimiter, std::size_t width);

}  // namespace clatter
