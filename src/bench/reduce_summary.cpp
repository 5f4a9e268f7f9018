// The text that `bench reduce` prints.
#include <fmt/format.h>

#include <algorithm>

#include "bench/reduce.hpp"
#include "bench/repeats.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

/// A table of whole rows, each under a label.
class ReduceTable {
 public:
  void add(const std::string& label, const Row& row, const std::string& remark = {}) {
    table_.add_row({label, row.text("type"), row.text("reduction"), row.text("reduction_loop"),
                    row.text("work_group_size"), row.text("vector_width"),
                    row.text("elements_per_item"),
                    fmt::format("{:.1f}", 1e6 * row.number("seconds")), spread_text(row),
                    fmt::format("{:.1f}", row.number("gigabytes_per_second")),
                    fmt::format("{:.0f}%", 100 * row.number("read_share")), row.text("local_bytes"),
                    fmt::format("{:.1g}", row.number("relative_error")), remark});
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
                    {"spread"},
                    {"GB/s"},
                    {"of read"},
                    {"local B"},
                    {"error"},
                    {"", left}}};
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

Rows rows_around(const Rows& table, const Row& center, const ColumnNames& free) {
  ColumnNames fixed{"n", "type", "reduction_loop", "reduction", "work_group_size", "vector_width"};
  for (const std::string& column : free) std::erase(fixed, column);
  Rows rows = rows_like(table, center, fixed);
  if (std::ranges::count(free, "elements_per_item") > 0) return rows;
  // Without a loop there is no such choice.
  std::erase_if(rows, [&](const Row& row) {
    return row.text("reduction_loop") != "none" &&
           row.at("elements_per_item") != center.at("elements_per_item");
  });
  return rows;
}

ChoiceSurvey survey_choices(const Rows& table) {
  Rows rows = rows_like(table, row_with_most(table, "n"), {"n", "type"});
  std::ranges::sort(rows, {}, [](const Row& row) { return row.number("seconds"); });
  ChoiceSurvey best;
  std::size_t most_neighbours = 0;
  for (const Row& center : rows) {
    ChoiceSurvey survey{center};
    std::size_t neighbours = 0;
    for (const auto& [column, label] : {std::pair{"reduction_loop", "loop"},
                                        {"elements_per_item", "per item"},
                                        {"reduction", "combine"},
                                        {"work_group_size", "group size"},
                                        {"vector_width", "load width"}}) {
      survey.choices.push_back(
          {column, label, fastest_of_each(rows_around(rows, center, {column}), column)});
      neighbours += survey.choices.back().rows.size();
    }
    if (neighbours <= most_neighbours) continue;
    most_neighbours = neighbours;
    best = std::move(survey);
  }
  return best;
}

std::string reduce_summary(const Benchmark& benchmark) {
  const ChoiceSurvey survey = survey_choices(benchmark.table);
  std::string text = repeats_note(survey.center);
  if (const Row& row = survey.center; row.number("read_share") > 0) {
    text += fmt::format("A kernel that only reads: {:.1f} GB/s\n",
                        row.number("gigabytes_per_second") / row.number("read_share"));
  }
  text += "\nThe fastest at each length; others may be level with it\n" +
          fastest_lines(benchmark.table, "n");

  ReduceTable choices;
  for (const auto& [column, label, rows] : survey.choices) {
    for (const Row& row : rows) {
      choices.add(&row == &rows.front() ? label : "", row,
                  row == survey.center ? "*" : Speedup(row, survey.center).text());
    }
  }
  text +=
      fmt::format("\nOne choice at a time, for {} elements, with the rate against that of *\n{}",
                  survey.center.text("n"), choices.text());

  const Rows& segments = benchmark.segments;
  if (segments.empty()) return text;
  return text + fmt::format("\n{} reductions of 1 to 100000 elements, {} in all\n{}",
                            segments[0].text("segments"), segments[0].text("n"),
                            fastest_lines(segments, "method"));
}

}  // namespace clatter
