// The cells of one line of a table, and the ways in which a cell may spell a number.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clatter {

/// Trimmed and unquoted, up to any comment. A blank as the delimiter stands for runs of blanks and
/// tabs.
std::vector<std::string> split_cells(std::string_view line, char delimiter);

/// The cell as a number times 10^shift, if it is one with this decimal mark, a point or a comma.
/// The other of the two, a blank or an apostrophe may group thousands, and % may follow.
std::optional<double> cell_number(std::string_view cell, char decimal_mark, int shift = 0);

inline bool is_number(std::string_view cell) {
  return cell_number(cell, '.') || cell_number(cell, ',');
}

/// Quoted where CSV needs it, and kept from being taken for a formula by a spreadsheet.
std::string csv_cell(const std::string& text);

}  // namespace clatter
