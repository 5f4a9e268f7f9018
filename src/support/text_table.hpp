// Tables for the terminal, with aligned columns.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace clatter {

class TextTable {
 public:
  enum class Align { left, right };
  struct Column {
    std::string heading;
    Align align = Align::right;
  };

  /// The line of headings is left out when all of them are empty.
  explicit TextTable(const std::vector<Column>& columns);

  /// A short row is filled with empty cells. Cells are UTF-8.
  void add_row(std::vector<std::string> cells);

  /// Whole lines, each after `indent` spaces.
  [[nodiscard]] std::string text(std::size_t indent = 0) const;

 private:
  std::vector<Align> alignments_;
  std::vector<std::vector<std::string>> rows_;
};

/// Text from a user's file, made safe for one line of a terminal: control characters become spaces.
std::string printable(std::string text);

}  // namespace clatter
