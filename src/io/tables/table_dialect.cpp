#include "io/tables/table_dialect.hpp"

#include <algorithm>
#include <map>

#include "io/tables/cells.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// None for a line with fewer than two numbers, or with numbers that this delimiter leaves joined,
/// as a comma does in "1,5 2,5".
std::optional<Dialect> dialect_of(const Cells& cells, char delimiter) {
  std::vector<std::size_t> numbers;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string& cell = cells[column];
    const bool has_gap = cell.find_first_of(" \t") != std::string::npos;
    if (is_number(cell) && (!has_gap || delimiter != ',')) {
      numbers.push_back(column);
    } else if (has_gap && cell.find_first_not_of("0123456789.,;eE+- \t") == std::string::npos) {
      return std::nullopt;
    }
  }
  if (numbers.size() < 2) return std::nullopt;
  return Dialect{delimiter, {numbers[0], numbers[1]}};
}

}  // namespace

Cells without_empty(Cells cells) {
  std::erase(cells, "");
  return cells;
}

std::ptrdiff_t Dialect::numbers_in(const Cells& cells) const {
  return std::ranges::count_if(numbers, [&](std::size_t column) {
    return column < cells.size() && is_number(cells[column]);
  });
}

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
    const bool goes_on = open_brackets > 0 || after_per || link || word.find_first_of("([") == 0;
    if (cells.empty() || !goes_on) {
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

}  // namespace clatter
