// The panels of `bench layouts`.
#include <fmt/format.h>

#include "bench/census.hpp"
#include "bench/layouts_summary.hpp"
#include "plot/benchmark_panels.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

constexpr const char* rate_column = "histories_per_second";

/// The slope is the bandwidth. The flat is the best rate seen, where the arithmetic is the limit.
Panel roofline(const Rows& rows) {
  Panel panel{.title = "Roofline",
              .x = {"histories for each kB of state in global memory", "", Spacing::logarithmic},
              .y = {"rate", "histories/s", Spacing::logarithmic},
              .width = 460,
              .height = 300};
  const double kilobytes_per_second = 1e6 * rows.front().number("read_gigabytes_per_second");
  const double best = row_with_most(rows, rate_column).number(rate_column);
  const double ridge = best / kilobytes_per_second;
  double right = 2 * ridge;
  for (const Cell& schedule : distinct(rows, "schedule")) {
    for (const Cell& layout : distinct(rows, "layout")) {
      const Rows alike = rows_where(rows_where(rows, "schedule", schedule), "layout", layout);
      if (alike.empty()) continue;
      const double intensity = 1e3 / global_state_bytes(alike.front());
      const auto named = from_name<Schedule>(cell_text(schedule)).value_or(Schedule::history);
      panel.series.push_back({.label = cell_text(layout) + ", " + cell_text(schedule),
                              .mark = Mark::points,
                              .colour = steady_colour(cell_text(layout)),
                              .points = {rate_point(intensity, alike.front(), rate_column)},
                              .symbol = static_cast<int>(named)});
      right = std::max(right, 2 * intensity);
    }
  }
  const double fall = row_with_least(rows, rate_column).number(rate_column) / best / 2;
  panel.series.push_back({"bandwidth; best rate",
                          Mark::dashed_line,
                          guide_colour,
                          {{fall * ridge, fall * best}, {ridge, best}, {right, best}}});
  return panel;
}

Panel by_particles_in_flight(const Rows& rows) {
  const Row& first = rows.front();
  Panel panel{
      .title = fmt::format("The event schedule; 1e6 particles take {:.0f} MB",
                           1e6 * bank_megabytes(first) / first.number("particles_in_flight")),
      .x = {"particles in flight", "", Spacing::logarithmic},
      .y = {.quantity = "rate",
            .unit = "histories/s",
            .range = {{0, 1.15 * row_with_most(rows, rate_column).number(rate_column)}}},
      .width = 460,
      .height = 300};
  for (const Cell& layout : distinct(rows, "layout")) {
    Series& series = panel.series.emplace_back(
        Series{cell_text(layout), Mark::joined_points, steady_colour(cell_text(layout))});
    for (const Row& row : rows_where(rows, "layout", layout)) {
      series.points.push_back(rate_point(row.number("particles_in_flight"), row, rate_column));
    }
  }
  return panel;
}

}  // namespace

std::vector<Panel> layouts_panels(const Benchmark& benchmark) {
  BarChart chart(benchmark.title, {"rate", "histories/s"});
  for (const Row& row : benchmark.table) {
    chart.add(row.text("layout"), configuration_name(row, benchmark.table), row, rate_column);
  }
  std::vector panels{chart.panel()};
  if (benchmark.table.front().has("bandwidth_share")) panels.push_back(roofline(benchmark.table));
  if (!benchmark.in_flight.empty()) panels.push_back(by_particles_in_flight(benchmark.in_flight));
  return panels;
}

}  // namespace clatter
