// The text that `bench reduce` prints.
#include <fmt/core.h>

#include <algorithm>

#include "app/bench/reduce.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

/// A table of whole rows, each under a label.
class ReduceTable {
 public:
  void add(const std::string& label, const Row& row) {
    table_.add_row({label, row.text("type"), row.text("reduction"), row.text("reduction_loop"),
                    row.text("work_group_size"), row.text("vector_width"),
                    row.text("elements_per_item"),
                    fmt::format("{:.1f}", 1e6 * row.number("seconds")),
                    fmt::format("{:.1f}", row.number("gigabytes_per_second")),
                    fmt::format("{:.0f}%", 100 * row.number("read_share")), row.text("local_bytes"),
                    fmt::format("{:.1g}", row.number("relative_error"))});
  }
  [[nodiscard]] std::string text() const { return table_.text(2); }

 private:
  static constexpr auto left = TextTable::Align::left;
  TextTable table_{{{"", left},
                    {"type", left},
                    {"combine", left},
                    {"loop", left},
                    {"group"},
                    {"width"},
                    {"per item"},
                    {"us"},
                    {"GB/s"},
                    {"of read"},
                    {"local B"},
                    {"error"}}};
};

std::string fastest_lines(const Rows& rows, std::string_view column) {
  ReduceTable table;
  for (const Row& row : fastest_of_each(rows, column)) table.add(row.text(column), row);
  return table.text();
}

}  // namespace

Rows fastest_of_each(const Rows& rows, std::string_view column) {
  Rows fastest;
  for (const Cell& type : distinct(rows, "type")) {
    const Rows of_type = rows_where(rows, "type", type);
    std::vector<Cell> values = distinct(of_type, column);
    std::ranges::sort(values);
    for (const Cell& value : values) {
      fastest.push_back(row_with_least(rows_where(of_type, column, value), "seconds"));
    }
  }
  return fastest;
}

ChoiceSurvey survey_choices(const Rows& table) {
  Rows rows = rows_like(table, row_with_most(table, "n"), {"n", "type"});
  const ColumnNames axes{"reduction", "work_group_size", "vector_width"};
  const auto along = [&](const Row& center, const std::string& axis) {
    ColumnNames fixed = axes;
    std::erase(fixed, axis);
    if (axis == "elements_per_item") fixed.emplace_back("reduction_loop");
    return rows_like(rows, center, fixed);
  };
  std::ranges::sort(rows, {}, [](const Row& row) { return row.number("seconds"); });
  std::vector<std::size_t> neighbours(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::string& axis : axes)
      neighbours[i] += distinct(along(rows[i], axis), axis).size();
  }
  ChoiceSurvey survey{rows[std::ranges::max_element(neighbours) - neighbours.begin()]};
  for (const auto& [column, label] : {std::pair{"reduction_loop", "loop"},
                                      {"elements_per_item", "per item"},
                                      {"reduction", "combine"},
                                      {"work_group_size", "group size"},
                                      {"vector_width", "load width"}}) {
    survey.choices.push_back(
        {column, label, fastest_of_each(along(survey.center, column), column)});
  }
  return survey;
}

std::string reduce_summary(const Benchmark& benchmark) {
  const ChoiceSurvey survey = survey_choices(benchmark.table);
  std::string text;
  if (const Row& row = survey.center; row.number("read_share") > 0) {
    text = fmt::format("A kernel that only reads: {:.1f} GB/s\n",
                       row.number("gigabytes_per_second") / row.number("read_share"));
  }
  text += "\nThe fastest at each length\n" + fastest_lines(benchmark.table, "n");

  ReduceTable choices;
  for (const auto& [column, label, rows] : survey.choices) {
    for (const Row& row : rows) choices.add(&row == &rows.front() ? label : "", row);
  }
  text += fmt::format("\nOne choice at a time, for {} elements\n{}", survey.center.text("n"),
                      choices.text());

  const Rows& segments = benchmark.segments;
  if (segments.empty()) return text;
  return text + fmt::format("\n{} reductions of 1 to 100000 elements, {} in all\n{}",
                            segments[0].text("segments"), segments[0].text("n"),
                            fastest_lines(segments, "method"));
}

}  // namespace clatter
