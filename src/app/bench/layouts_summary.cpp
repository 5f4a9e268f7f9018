#include "app/bench/layouts_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/race.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

ColumnNames swept_axes() {
  return {"layout", "schedule", "reduction", "vector_width", "work_group_size"};
}

double median_rate(const Row& row) { return row.number("histories_per_second"); }

Rows fastest_first(Rows rows) {
  std::ranges::stable_sort(rows, std::greater{}, median_rate);
  return rows;
}

/// The fastest set of rows that differ in this axis alone, the winner first. Where auto chose other
/// settings for each value, it is the fastest row of each value.
Rows rivals(const Rows& rows, const std::string& axis) {
  ColumnNames fixed = swept_axes();
  std::erase(fixed, axis);
  for (const Row& row : fastest_first(rows)) {
    const Rows line = rows_like(rows, row, fixed);
    if (line.size() > 1 && line.size() == distinct(rows, axis).size()) return fastest_first(line);
  }
  Rows best;
  for (const Cell& value : distinct(rows, axis)) {
    best.push_back(row_with_most(rows_where(rows, axis, value), "histories_per_second"));
  }
  return fastest_first(best);
}

/// "tree is 8.20x atomic; no difference beyond noise from subgroup". Empty for a single value.
std::string verdict_on(const Rows& rows, const std::string& axis) {
  const Rows line = rivals(rows, axis);
  std::vector<std::string> beaten;
  std::vector<std::string> level{line.front().text(axis)};
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (clearly_faster(line.front(), line[i])) {
      beaten.push_back(fmt::format("{:.2f}x {}", median_rate(line.front()) / median_rate(line[i]),
                                   line[i].text(axis)));
    } else {
      level.push_back(line[i].text(axis));
    }
  }
  if (line.size() == 1) return {};
  if (beaten.empty()) return "no difference beyond noise";
  std::string wins = fmt::format("{} is {}", level.front(), joined(beaten));
  if (level.size() == 1) return wins;
  return fmt::format("{}; no difference beyond noise between {}", wins, joined(level, " and "));
}

std::string verdict_lines(const Rows& rows) {
  std::vector<std::string> by_schedule;
  for (const Cell& schedule : distinct(rows, "schedule")) {
    const std::string words = verdict_on(rows_where(rows, "schedule", schedule), "layout");
    if (!words.empty()) by_schedule.push_back(words + " under " + cell_text(schedule));
  }
  constexpr auto left = TextTable::Align::left;
  TextTable table({{"", left}, {"", left}});
  for (const auto& [question, answer] :
       {std::pair{"Layout (a particle's record)", joined(by_schedule, "; ")},
        {"Schedule", verdict_on(rows, "schedule")},
        {"Reduction", verdict_on(rows, "reduction")},
        {"Vector width (particles a work-item)", verdict_on(rows, "vector_width")},
        {"Work-group size", verdict_on(rows, "work_group_size")}}) {
    if (!answer.empty()) table.add_row({question, answer});
  }
  const Row best = fastest_first(rows).front();
  table.add_row(
      {"Fastest", !clearly_faster(best, rows.front())
                      ? "none beats auto's choice beyond noise"
                      : fmt::format("{}: {:.2f}x auto's choice; `clatter tune` keeps such gains",
                                    configuration_name(best, rows),
                                    median_rate(best) / median_rate(rows.front()))});
  return "\nVerdict\n" + table.text(2);
}

std::string kernel_shares(const Row& row) {
  std::vector<std::pair<double, std::string>> kernels;
  double total = 0;
  for (const auto& [column, cell] : row.cells) {
    if (!column.starts_with(kernel_column_prefix)) continue;
    kernels.emplace_back(row.number(column), column.substr(kernel_column_prefix.size()));
    total += kernels.back().first;
  }
  std::ranges::sort(kernels, std::greater{});
  std::vector<std::string> shares;
  for (const auto& [seconds, name] : kernels) {
    if (seconds > 0.005 * total)
      shares.push_back(fmt::format("{} {:.0f}%", name, 100 * seconds / total));
  }
  return joined(shares);
}

std::string rate_lines(const Rows& rows) {
  constexpr auto left = TextTable::Align::left;
  TextTable table({{"layout", left},
                   {"schedule", left},
                   {"reduction", left},
                   {"width"},
                   {"group"},
                   {"histories/s"},
                   {"spread"},
                   {"B/particle"},
                   {"digest", left},
                   {"", left}});
  TextTable kernels({{"", left}, {"", left}});
  for (const Row& row : fastest_first(rows)) {
    std::vector<std::string> cells;
    for (const std::string& axis : swept_axes()) cells.push_back(row.text(axis));
    const double spread =
        row.number("histories_per_second_max") - row.number("histories_per_second_min");
    cells.insert(cells.end(), {fmt::format("{:.3e}", median_rate(row)),
                               fmt::format("{:.1f}%", 100 * spread / median_rate(row)),
                               row.text("bytes_per_particle"), row.text("digest"),
                               row == rows.front() ? "auto" : ""});
    table.add_row(cells);
    kernels.add_row({configuration_name(row, rows), kernel_shares(row)});
  }
  return table.text(2) + "\nTime by kernel\n" + kernels.text(2);
}

}  // namespace

std::string configuration_name(const Row& row, const Rows& table) {
  std::vector<std::string> words{row.text("layout"), row.text("schedule")};
  for (const auto& [column, prefix] :
       {std::pair{"reduction", ""}, {"vector_width", "width "}, {"work_group_size", "group "}}) {
    if (distinct(table, column).size() > 1) words.push_back(prefix + row.text(column));
  }
  return joined(words);
}

std::string digest_failure(const Rows& table) {
  const std::size_t digests = distinct(rows_where(table, "math", "portable"), "digest").size();
  return digests > 1 ? fmt::format("the same histories gave {} different digests", digests) : "";
}

std::string layouts_summary(const Benchmark& benchmark) {
  const Rows& rows = benchmark.table;
  const Row& first = rows.front();
  std::string text =
      benchmark.title.empty() ? "\n" : fmt::format("\n{}\n", printable(benchmark.title));
  text += fmt::format("Each ran the same {} histories in {} timed repeats, with {} math.\n",
                      first.text("histories"), first.text("repeats"), first.text("math"));
  if (first.text("math") != "portable") text += "Only portable math promises one digest.\n";
  text += "aos keeps a particle in float4 records, and soa has an array for each field.\n\n";
  return text + rate_lines(rows) + verdict_lines(rows);
}

}  // namespace clatter
