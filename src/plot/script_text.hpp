// Text in a gnuplot script.
#pragma once

#include <string>
#include <string_view>

namespace clatter {

/// Longer names in legends and on axes are cut.
inline constexpr std::size_t longest_name = 48;

/// A string constant that shows as `text`, cut to `most` characters, and can do nothing else.
std::string script_string(std::string_view text, std::size_t most = 200);

/// The same for the label of a tick, which gnuplot takes as a format.
std::string tick_string(std::string_view text);

/// About how many pixels a name takes.
int name_width(std::string_view text);

/// "10⁻³"
std::string power_of_ten_text(int exponent);

}  // namespace clatter
