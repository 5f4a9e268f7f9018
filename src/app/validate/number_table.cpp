#include "app/validate/number_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace clatter {

NumberTable read_number_table(const Value& name, const CaseFile& beside) {
  const std::string text = as_utf8(name.blame([&] { return beside.read(name.text()); }));
  NumberTable table;
  int line_number = 0;
  const auto refuse = [&](std::string_view cause) {
    name.fail(fmt::format("{}:{}: {}", name.text(), line_number, cause));
  };
  for (const std::string_view text_line : split_lines(text)) {
    ++line_number;
    std::string line(text_line);
    if (line.find(';') != std::string::npos) std::ranges::replace(line, ',', '.');
    const std::vector<std::string_view> fields = split_words(line, ",; \t\"");
    if (fields.empty() || fields[0].starts_with('#')) continue;
    if (table.headings.empty()) {
      if (fields.size() < 2 || parse_number(fields[0])) refuse("expected the columns' headings");
      table.headings.assign(fields.begin(), fields.end());
      continue;
    }
    std::vector<double> row;
    for (const std::string_view field : fields) {
      const std::optional<double> number = parse_number(field);
      if (!number) refuse(in_quotes(field) + " is not a number");
      row.push_back(number.value_or(0));
    }
    if (row.size() != table.headings.size()) refuse("expected one number for each heading");
    if (!table.rows.empty() && row[0] < table.rows.back()[0]) refuse("the first column must rise");
    table.rows.push_back(std::move(row));
  }
  if (table.rows.empty()) refuse("expected rows of numbers");
  return table;
}

}  // namespace clatter
