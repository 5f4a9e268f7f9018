#include "formats/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "formats/cells.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t max_columns = 1000;

Cells without_empty(Cells cells) {
  std::erase(cells, "");
  return cells;
}

/// The delimiter, and the first two columns of numbers.
struct Dialect {
  char delimiter = ' ';
  std::array<std::size_t, 2> numbers{};
  auto operator<=>(const Dialect&) const = default;

  [[nodiscard]] std::ptrdiff_t numbers_in(const Cells& cells) const {
    return std::ranges::count_if(numbers, [&](std::size_t column) {
      return column < cells.size() && is_number(cells[column]);
    });
  }
};

/// None for a line with fewer than two numbers, or with numbers that this delimiter leaves joined,
/// as a comma does in "1,5 2,5".
std::optional<Dialect> dialect_of(const Cells& cells, char delimiter) {
  std::vector<std::size_t> numbers;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string& cell = cells[column];
    const bool has_gap = cell.find_first_of(" \t") != std::string::npos;
    if (is_number(cell) && !(has_gap && delimiter == ',')) {
      numbers.push_back(column);
    } else if (has_gap && cell.find_first_not_of("0123456789.,;eE+- \t") == std::string::npos) {
      return std::nullopt;
    }
  }
  if (numbers.size() < 2) return std::nullopt;
  return Dialect{delimiter, {numbers[0], numbers[1]}};
}

/// The one that fits the most of the last lines. A comma has to do better than a semicolon or a
/// tab, as it may be a decimal mark.
std::optional<Dialect> likeliest_dialect(const std::vector<std::string>& lines) {
  std::optional<Dialect> best;
  std::map<Dialect, int> votes;
  for (const char delimiter : {';', '\t', '|', ',', ' '}) {
    int tried = 0;
    for (auto line = lines.rbegin(); line != lines.rend() && tried < 200; ++line) {
      const Cells cells = split_cells(*line, delimiter);
      tried += !cells.empty();
      const std::optional<Dialect> dialect = dialect_of(cells, delimiter);
      if (!dialect) continue;
      const int count = ++votes[*dialect];
      if (!best || count > votes[*best]) best = dialect;
    }
  }
  return best;
}

/// Between blanks, a unit stays with the name before it: "Energy (keV)  Photons per keV".
Cells split_headings(std::string_view line, char delimiter, std::size_t width) {
  line.remove_prefix(std::min(line.find_first_not_of("#%!"), line.size()));
  std::string text(line);
  std::ranges::replace(text, '#', 'n');
  if (delimiter != ' ') {
    Cells cells = split_cells(text, delimiter);
    if (cells.size() > 1) return cells;
    cells = split_cells(text, ',');
    if (cells.size() == width) return cells;
  }
  Cells cells;
  int open_brackets = 0;
  bool after_per = false;
  for (const std::string& word : split_cells(text, ' ')) {
    const bool link = word == "/" || word == "per" || word == "in";
    if (cells.empty() ||
        !(open_brackets > 0 || after_per || link || word.find_first_of("([") == 0)) {
      cells.push_back(word);
    } else {
      cells.back() += ' ' + word;
    }
    after_per = link;
    for (const char c : word) open_brackets += (c == '(' || c == '[') - (c == ')' || c == ']');
  }
  if (cells.size() == width) return cells;
  cells = without_empty(split_cells(replaced(text, "  ", "\t"), '\t'));
  return cells.size() == width ? cells : Cells{};
}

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
