// A table of numbers as people, programs and spreadsheets save it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clatter {

inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_text_lines = 1'000'000;

/// A small text file's lines, in UTF-8. Throws InputError.
std::vector<std::string> read_text_lines(const std::filesystem::path& path);

/// Commas, semicolons, tabs or blanks separate the cells, and decimals may follow a comma. The
/// data start at the first row with numbers in the right columns; above it are titles and headings.
/// Empty rows, empty columns and all that follows a # are left out. Failures are InputErrors that
/// name the file and the line.
class Table {
 public:
  Table(const std::vector<std::string>& lines, std::string name);

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t columns() const { return headings_.size(); }

  /// Empty where the row is short.
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const;
  /// Times 10^shift.
  [[nodiscard]] double number(std::size_t row, std::size_t column, int shift = 0) const;
  /// The columns that hold numbers, less a spreadsheet's or data frame's column of row numbers.
  [[nodiscard]] std::vector<std::size_t> numeric_columns() const;

  /// In lower case; empty if the file has no headings.
  [[nodiscard]] const std::string& heading(std::size_t column) const { return headings_[column]; }
  /// The first of `words` that a column's heading holds as a word of its own.
  [[nodiscard]] std::optional<std::string> heading_word(
      std::size_t column, const std::vector<std::string>& words) const;

  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void fail(std::size_t row, const std::string& message) const;

 private:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;
  };

  void find_headings(const std::vector<std::string>& lines, std::size_t width);
  void drop_empty_columns();
  void find_decimal_mark();

  std::string name_;
  char delimiter_ = ' ';
  char decimal_mark_ = 0;       // 0 while no cell tells
  bool groups_digits_ = false;  // whether some cell plainly marks thousands
  std::vector<std::string> headings_;
  std::vector<Row> rows_;
};

}  // namespace clatter
