#include "plot/script_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

std::string one_short_line(std::string_view text, std::size_t most) {
  std::string line = printable(as_utf8(text));
  std::size_t characters = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (starts_character(line[i]) && ++characters > most) return line.substr(0, i) + "…";
  }
  return line;
}

}  // namespace

std::string script_string(std::string_view text, std::size_t most) {
  // gnuplot runs what stands in backquotes and expands @macros, but it does so before it reads
  // octal escapes. An escape that starts with 0 has four digits.
  constexpr std::string_view special = "\"'`@#;\\";
  std::string constant = "\"";
  for (const char byte : one_short_line(text, most)) {
    // The SVG terminal passes "&#x" on as markup, unless a space of no width parts it.
    if (byte == '#' && constant.ends_with('&')) constant += "\u200B";
    if (special.find(byte) == std::string_view::npos) {
      constant += byte;
    } else {
      constant += fmt::format("\\{:0{}o}", static_cast<int>(byte), byte < 0100 ? 4 : 3);
    }
  }
  return constant + '"';
}

std::string tick_string(std::string_view text) {
  std::string format;
  for (const char byte : script_string(text, longest_name))
    format.append(byte == '%' ? 2 : 1, byte);
  return format;
}

int name_width(std::string_view text) {
  return 9 * static_cast<int>(
                 std::ranges::count_if(one_short_line(text, longest_name), starts_character));
}

std::string power_of_ten_text(int exponent) {
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char digit : std::to_string(exponent))
    text += digit == '-' ? "⁻" : digits[digit - '0'];
  return text;
}

}  // namespace clatter
