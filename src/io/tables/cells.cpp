#include "io/tables/cells.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace clatter {
namespace {

/// A spreadsheet's error values also start with #, and must not vanish as comments.
bool starts_comment(std::string_view rest) {
  const auto starts = [&](std::string_view error) { return rest.starts_with(error); };
  return rest.starts_with('#') &&
         std::ranges::none_of(std::array{"#N/A", "#REF!", "#DIV/0", "#VALUE!", "#NUM!", "#NAME?"},
                              starts);
}

/// Word processors and spreadsheets set minus signs and blanks of their own.
std::string in_plain_characters(std::string_view line) {
  std::string text(line);
  for (const char* minus : {"\u2212", "\u2013"}) text = replaced(text, minus, "-");
  for (const char* blank : {"\u00A0", "\u202F", "\u2009"}) text = replaced(text, blank, " ");
  return text;
}

/// Whether these are one to three digits, not starting with 0, and then groups of three.
bool is_grouped(const std::vector<std::string_view>& groups) {
  std::string_view first = groups[0];
  if (first.starts_with('-') || first.starts_with('+')) first.remove_prefix(1);
  return !first.empty() && first.size() <= 3 && first[0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) {
           return group.size() == 3 && group.find_first_not_of("0123456789") == group.npos;
         });
}

}  // namespace

std::vector<std::string> split_cells(std::string_view line, char delimiter) {
  const std::string text = in_plain_characters(line);
  std::vector<std::string> cells(1);
  bool quoted = false;
  bool blank_so_far = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool blank = c == ' ' || c == '\t';
    if (c == '"' && (quoted || blank_so_far)) {
      const bool doubled = quoted && text[i + 1] == '"';
      if (doubled) cells.back() += text[i++];
      quoted = doubled || !quoted;
    } else if (!quoted && (c == delimiter || (blank && delimiter == ' '))) {
      cells.emplace_back();
      blank_so_far = true;
    } else if (!quoted && starts_comment(std::string_view(text).substr(i))) {
      break;
    } else {
      cells.back() += c;
      blank_so_far = blank_so_far && blank;
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  if (delimiter == ' ') std::erase(cells, "");
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> cell_number(std::string_view cell, char decimal_mark, int shift) {
  if (cell.size() > 400) return std::nullopt;
  if (cell.ends_with('%')) {
    cell = trimmed(cell.substr(0, cell.size() - 1));
    shift -= 2;
  }
  const std::string_view whole = cell.substr(0, cell.find(decimal_mark));
  std::string plain(whole);
  for (const char separator : {decimal_mark == '.' ? ',' : '.', ' ', '\''}) {
    if (whole.find(separator) == std::string_view::npos) continue;
    if (!is_grouped(split(whole, separator))) return std::nullopt;
    std::erase(plain, separator);
  }
  if (whole.size() < cell.size()) (plain += '.') += cell.substr(whole.size() + 1);
  return parse_number(plain, shift);
}

std::string csv_cell(const std::string& text) {
  std::string inert = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
  if (inert.find_first_of(",;\"#\r\n") == std::string::npos) return inert;
  return '"' + replaced(inert, "\"", "\"\"") + '"';
}

}  // namespace clatter
