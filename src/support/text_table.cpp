#include "support/text_table.hpp"

#include <algorithm>

namespace clatter {

namespace {

/// Counts every byte that does not continue a UTF-8 sequence.
std::size_t character_count(const std::string& text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

TextTable::TextTable(const std::vector<Column>& columns) {
  std::vector<std::string> headings;
  for (const Column& column : columns) {
    alignments_.push_back(column.align);
    headings.push_back(column.heading);
  }
  if (headings != std::vector<std::string>(columns.size())) add_row(std::move(headings));
}

void TextTable::add_row(std::vector<std::string> cells) {
  cells.resize(alignments_.size());
  for (std::string& cell : cells) cell = printable(std::move(cell));
  rows_.push_back(std::move(cells));
}

std::string TextTable::text(std::size_t indent) const {
  std::vector<std::size_t> widths(alignments_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], character_count(row[i]));
    }
  }
  std::string lines;
  for (const auto& row : rows_) {
    std::string line(indent, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - character_count(row[i]), ' ');
      line += alignments_[i] == Align::left ? row[i] + padding : padding + row[i];
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    lines += line + '\n';
  }
  return lines;
}

std::string printable(std::string text) {
  const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; };
  std::replace_if(text.begin(), text.end(), is_control, ' ');
  return text;
}

}  // namespace clatter
