// The panels of `bench reduce`.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/reduce.hpp"
#include "plot/benchmark_panels.hpp"

namespace clatter {
namespace {

constexpr const char* throughput = "gigabytes_per_second";

std::vector<Cell> ascending(const Rows& rows, const char* column) {
  std::vector<Cell> values = distinct(rows, column);
  std::ranges::sort(values);
  return values;
}

/// A curve for each work-group size, of its fastest variant at each length.
Panel length_panel(const Rows& rows, const char* column, double factor, PlotAxis y) {
  Panel panel{
      .x = {"elements", "", Spacing::logarithmic}, .y = std::move(y), .width = 460, .height = 300};
  for (const Cell& size : ascending(rows, "work_group_size")) {
    const Rows of_size = rows_where(rows, "work_group_size", size);
    Series series{"group of " + cell_text(size), Mark::joined_points,
                  steady_colour(cell_text(size))};
    for (const Cell& length : distinct(of_size, "n")) {
      const Row best = row_with_least(rows_where(of_size, "n", length), "seconds");
      if (best.number("n") > 0)
        series.points.push_back({best.number("n"), factor * best.number(column)});
    }
    panel.series.push_back(std::move(series));
  }
  return panel;
}

Panel shape_panel(const Rows& table, const Row& center) {
  const Rows rows = rows_around(table, center, {"work_group_size", "elements_per_item"});
  std::vector<Cell> shares = ascending(rows, "elements_per_item");
  std::ranges::reverse(shares);  // an axis of names runs backwards
  const std::vector<Cell> sizes = ascending(rows, "work_group_size");
  const auto cells = [](std::size_t count) {
    return uniform_axis(-0.5, static_cast<double>(count) - 0.5, count);
  };
  ColourMap map{
      .x = cells(shares.size()),
      .y = cells(sizes.size()),
      .scale = {
          .quantity = "rate",
          .unit = "GB/s",
          .range = {{0, std::max(1e-9, row_with_most(rows, throughput).number(throughput))}}}};
  Panel panel{
      .title = fmt::format("{} elements, {}", center.text("n"), center.text("reduction_loop")),
      .x = {"elements a work-item"},
      .y = {"work-group size"},
      .width = 460,
      .height = 300};
  for (const Cell& share : shares) panel.x.names.push_back(cell_text(share));
  for (const Cell& size : sizes) {
    panel.y.names.push_back(cell_text(size));
    for (const Cell& share : shares) {
      const Rows found =
          rows_where(rows_where(rows, "work_group_size", size), "elements_per_item", share);
      map.values.push_back(found.empty() ? NAN : found.front().number(throughput));
    }
  }
  panel.map = std::move(map);
  return panel;
}

}  // namespace

std::vector<Panel> reduce_panels(const Benchmark& benchmark) {
  const ChoiceSurvey survey = survey_choices(benchmark.table);
  const Rows alike =
      rows_like(benchmark.table, survey.center, {"type", "reduction", "vector_width"});
  Panel time = length_panel(alike, "seconds", 1e6, {"time", "µs", Spacing::logarithmic});
  time.title = fmt::format("{}, {}, loads of {}", survey.center.text("type"),
                           survey.center.text("reduction"), survey.center.text("vector_width"));

  BarChart choices(fmt::format("One choice at a time, {} elements", survey.center.text("n")),
                   {"rate", "GB/s"});
  for (const auto& [column, label, rows] : survey.choices) {
    for (const Row& row : rows) choices.add(label, row.text(column), row, throughput);
  }
  std::vector panels{time, length_panel(alike, throughput, 1, {"rate", "GB/s"}), choices.panel(),
                     shape_panel(benchmark.table, survey.center)};
  if (benchmark.segments.empty()) return panels;

  BarChart segments(benchmark.segments[0].text("segments") + " short reductions", {"rate", "GB/s"});
  for (const Row& row : fastest_of_each(benchmark.segments, "method")) {
    segments.add(row.text("method"), row.text("type"), row, throughput);
  }
  panels.push_back(segments.panel());
  return panels;
}

}  // namespace clatter
