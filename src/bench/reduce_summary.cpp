// The text that `bench reduce` prints.
#include <fmt/core.h>

#include <algorithm>

#include "bench/reduce.hpp"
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

Row fastest_sum(const Rows& rows) { return row_with_least(rows, "seconds"); }

std::string by_length(const Rows& rows) {
  ReduceTable table;
  for (const Cell& type : distinct(rows, "type")) {
    const Rows of_type = rows_where(rows, "type", type);
    for (const Cell& length : distinct(of_type, "n")) {
      table.add(cell_text(length), fastest_sum(rows_where(of_type, "n", length)));
    }
  }
  return "\nThe fastest at each length\n" + table.text();
}

/// Varies one axis about the variant that the most others differ from in just one choice.
std::string by_choice(const Rows& rows) {
  const ColumnNames axes{"reduction", "work_group_size", "vector_width"};
  const auto along = [&](const Row& center, const std::string& axis) {
    ColumnNames fixed = axes;
    std::erase(fixed, axis);
    return rows_like(rows, center, fixed);
  };
  Rows by_speed = rows;
  std::ranges::sort(by_speed, {}, [](const Row& row) { return row.number("seconds"); });
  const Row center = *std::ranges::max_element(by_speed, {}, [&](const Row& row) {
    std::size_t neighbours = 0;
    for (const std::string& axis : axes) neighbours += distinct(along(row, axis), axis).size();
    return neighbours;
  });

  ReduceTable table;
  for (const auto& [axis, label] : {std::pair{"reduction_loop", "by loop"},
                                    {"elements_per_item", "by elements a work-item"},
                                    {"reduction", "by combine"},
                                    {"work_group_size", "by group size"},
                                    {"vector_width", "by load width"}}) {
    Rows line = along(center, axis);
    if (axis == std::string_view("elements_per_item")) {
      line = rows_like(line, center, {"reduction_loop"});
    }
    std::vector<Cell> values = distinct(line, axis);
    std::ranges::sort(values);
    for (const Cell& value : values) {
      table.add(value == values.front() ? label : "", fastest_sum(rows_where(line, axis, value)));
    }
  }
  return fmt::format("\nOne choice at a time, for {} elements\n{}", center.text("n"), table.text());
}

std::string by_method(const Rows& segments) {
  if (segments.empty()) return {};
  ReduceTable table;
  for (const Cell& type : distinct(segments, "type")) {
    const Rows of_type = rows_where(segments, "type", type);
    for (const Cell& method : distinct(of_type, "method")) {
      table.add(cell_text(method), fastest_sum(rows_where(of_type, "method", method)));
    }
  }
  return fmt::format("\n{} reductions of 1 to 100000 elements, {} in all\n{}",
                     segments[0].text("segments"), segments[0].text("n"), table.text());
}

}  // namespace

std::string reduce_summary(const Benchmark& benchmark) {
  const Rows& rows = benchmark.table;
  const Rows longest = rows_like(rows, row_with_most(rows, "n"), {"n", "type"});
  std::string text;
  if (const Row& row = longest.front(); row.number("read_share") > 0) {
    text = fmt::format("A kernel that only reads: {:.1f} GB/s\n",
                       row.number("gigabytes_per_second") / row.number("read_share"));
  }
  return text + by_length(rows) + by_choice(longest) + by_method(benchmark.segments);
}

}  // namespace clatter
