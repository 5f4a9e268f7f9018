#include "io/tables/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/tables/cells.hpp"
#include "io/tables/table_dialect.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::size_t max_columns = 1000;

}  // namespace

std::vector<std::string> read_text_lines(const std::filesystem::path& path) {
  const std::string text = as_utf8(read_file(path, max_text_bytes));
  if (text.find('\0') != std::string::npos) {
    throw InputError(
        fmt::format("{} is not a text file; save it as CSV or plain text", path.string()));
  }
  const std::vector<std::string_view> lines = split_lines(text);
  if (lines.size() > max_text_lines) {
    throw InputError(fmt::format("{} is past the limit of {} lines; use fewer rows", path.string(),
                                 max_text_lines));
  }
  return {lines.begin(), lines.end()};
}

Table::Table(const std::vector<std::string>& lines, std::string name) : name_(std::move(name)) {
  const std::optional<Dialect> dialect = likeliest_dialect(lines);
  if (!dialect)
    fail("found no row with two numbers; give one row a point, with any units in the headings");
  delimiter_ = dialect->delimiter;
  Row above;
  std::size_t width = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Row row{i + 1, split_cells(lines[i], delimiter_)};
    if (row.cells.empty()) continue;
    if (rows_.empty() && dialect->numbers_in(row.cells) < 2) {
      above = std::move(row);
      continue;
    }
    // A first row with a slip in it must not pass for a title.
    if (rows_.empty() && dialect->numbers_in(above.cells) == 1 &&
        (delimiter_ != ' ' || above.cells.size() <= row.cells.size() + 1)) {
      rows_ = {above};
      fail(0,
           fmt::format("{} is neither a heading nor a row of numbers; mend it, or start it with #",
                       in_quotes(lines[above.line - 1])));
    }
    width = std::max(width, row.cells.size());
    rows_.push_back(std::move(row));
    if (width > max_columns) fail(rows() - 1, "far too many columns; put the values down the rows");
  }
  find_headings(lines, width);
  drop_empty_columns();
  find_decimal_mark();
}

void Table::find_headings(const std::vector<std::string>& lines, std::size_t width) {
  headings_.resize(width);
  const std::size_t filled = without_empty(rows_[0].cells).size();
  // Names and units may have a line each.
  int found = 0;
  for (std::size_t i = rows_[0].line - 1; i-- > 0 && found < 2;) {
    if (lines[i].find_first_not_of("#-=_*,;|\" \t") == std::string::npos) continue;
    const Cells cells = split_headings(lines[i], delimiter_, rows_[0].cells.size());
    if (cells.size() < 2 || (found == 1 && without_empty(cells).size() < filled)) return;
    if (std::ranges::any_of(cells, is_number)) return;
    for (std::size_t column = 0; column < std::min(width, cells.size()); ++column) {
      headings_[column] = trimmed(lowercase(cells[column]) + ' ' + headings_[column]);
    }
    ++found;
  }
}

void Table::drop_empty_columns() {
  std::vector<bool> used(columns());
  for (const Row& row : rows_) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) used[i] = used[i] || !row.cells[i].empty();
  }
  const auto keep_used = [&](Cells& cells) {
    Cells kept;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (used[i]) kept.push_back(std::move(cells[i]));
    }
    cells = std::move(kept);
  };
  keep_used(headings_);
  for (Row& row : rows_) keep_used(row.cells);
}

void Table::find_decimal_mark() {
  if (delimiter_ == ',') decimal_mark_ = '.';
  bool told = false;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (const std::string& text : rows_[row].cells) {
      const bool with_point = cell_number(text, '.').has_value();
      if (with_point == cell_number(text, ',').has_value()) continue;
      const char mark = with_point ? '.' : ',';
      if (told && mark != decimal_mark_) {
        fail(row, fmt::format("{} has another decimal mark than the numbers before it; use a "
                              "point throughout",
                              in_quotes(text)));
      }
      told = true;
      decimal_mark_ = mark;
      groups_digits_ = groups_digits_ || text.find(with_point ? ',' : '.') != std::string::npos;
    }
  }
  // In a comma-separated file, only a spreadsheet's quotes let a comma into a number.
  if (told && delimiter_ == ',' && decimal_mark_ == '.') groups_digits_ = true;
}

std::string Table::cell(std::size_t row, std::size_t column) const {
  return column < rows_[row].cells.size() ? rows_[row].cells[column] : "";
}

double Table::number(std::size_t row, std::size_t column, int shift) const {
  const std::string text = cell(row, column);
  const char mark = decimal_mark_ == ',' ? ',' : '.';
  const std::optional<double> value = cell_number(text, mark, shift);
  if (!value) {
    fail(row,
         fmt::format("column {} holds {}, not a finite number; mend the row, or start it with #",
                     column + 1, text.empty() ? "nothing" : in_quotes(text)));
  }
  if (!groups_digits_ && text.find(mark == '.' ? ',' : '.') != std::string::npos) {
    fail(row, fmt::format("{} may have thousands or decimals; write it with a decimal point and "
                          "no other mark",
                          in_quotes(text)));
  }
  return *value;
}

std::vector<std::size_t> Table::numeric_columns() const {
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < columns(); ++column) {
    if (std::ranges::any_of(rows_, [&](const Row& row) {
          return column < row.cells.size() && is_number(row.cells[column]);
        })) {
      found.push_back(column);
    }
  }
  const bool unnamed_first = heading(0).empty() && !heading(1).empty();
  if (found.size() > 2 && found[0] == 0 &&
      (unnamed_first || heading_word(0, {"index", "row", "id", "unnamed"}))) {
    found.erase(found.begin());
  }
  return found;
}

std::optional<std::string> Table::heading_word(std::size_t column,
                                               const std::vector<std::string>& words) const {
  std::string text = replaced(replaced(headings_[column], "\u00B5", "u"), "\u03BC", "u");
  std::ranges::replace_if(
      text, [](unsigned char c) { return !std::isalnum(c); }, ' ');
  const std::vector<std::string_view> own = split_words(text);
  // "m Gy" must not pass for "Gy".
  for (std::size_t i = 1; i < own.size(); ++i) {
    std::string pair = std::string(own[i - 1]).append(own[i]);
    if (std::ranges::find(words, pair) != words.end()) return pair;
  }
  for (const std::string& word : words) {
    if (std::ranges::find(own, word) != own.end()) return word;
  }
  return std::nullopt;
}

void Table::fail(const std::string& message) const {
  throw InputError(fmt::format("{}: {}", name_, message));
}

void Table::fail(std::size_t row, const std::string& message) const {
  throw InputError(fmt::format("{}:{}: {}", name_, rows_[row].line, message));
}

}  // namespace clatter
