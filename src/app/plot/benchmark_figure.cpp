#include "app/plot/benchmark_figure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/layouts_summary.hpp"
#include "app/bench/reduce.hpp"
#include "support/names.hpp"

namespace clatter {

namespace {

/// Bars, one under the other, in groups that each have a colour and a line in the legend.
class BarChart {
 public:
  BarChart(std::string title, PlotAxis values) : panel_{std::move(title), std::move(values)} {}

  void add(const std::string& group, const std::string& name, double value, double least = 0,
           double most = 0) {
    std::vector<Series>& all = panel_.series;
    auto series = std::ranges::find(all, group, &Series::label);
    if (series == all.end())
      series = all.insert(all.end(), {group, Mark::bars, static_cast<int>(all.size())});
    const double place = panel_.y.names.size();
    series->points.push_back(most > 0 ? PlotPoint{value, place, value - least, most - value}
                                      : PlotPoint{value, place});
    panel_.y.names.push_back(name);
  }

  [[nodiscard]] Panel panel(int width = 560) const {
    Panel sized = panel_;
    sized.width = width;
    sized.height = std::max(100, 21 * static_cast<int>(panel_.y.names.size()));
    return sized;
  }

 private:
  Panel panel_;
};

/// A curve for each work-group size, of its fastest variant at each length.
Panel length_panel(const Rows& rows, const char* column, double factor, PlotAxis y) {
  Panel panel{
      .x = {"elements", "", Spacing::logarithmic}, .y = std::move(y), .width = 460, .height = 340};
  std::vector<Cell> sizes = distinct(rows, "work_group_size");
  std::ranges::sort(sizes);
  for (const Cell& size : sizes) {
    const Rows of_size = rows_where(rows, "work_group_size", size);
    Series series{"group of " + cell_text(size), Mark::joined_points,
                  static_cast<int>(panel.series.size())};
    for (const Cell& length : distinct(of_size, "n")) {
      const Row best = row_with_least(rows_where(of_size, "n", length), "seconds");
      if (best.number("n") > 0)
        series.points.push_back({best.number("n"), factor * best.number(column)});
    }
    panel.series.push_back(std::move(series));
  }
  return panel;
}

std::vector<std::vector<Panel>> reduce_panels(const Benchmark& benchmark) {
  const ChoiceSurvey survey = survey_choices(benchmark.table);
  const Rows alike =
      rows_like(benchmark.table, survey.center, {"type", "reduction", "vector_width"});
  Panel time = length_panel(alike, "seconds", 1e6, {"time", "µs", Spacing::logarithmic});
  time.title = fmt::format("{}, {}, loads of {}", survey.center.text("type"),
                           survey.center.text("reduction"), survey.center.text("vector_width"));
  for (Series& series : time.series) series.label.clear();

  BarChart choices(fmt::format("One choice at a time, {} elements", survey.center.text("n")),
                   {"rate", "GB/s"});
  for (const auto& [column, label, rows] : survey.choices) {
    for (const Row& row : rows)
      choices.add(label, row.text(column), row.number("gigabytes_per_second"));
  }
  std::vector<std::vector<Panel>> panels{
      {time, length_panel(alike, "gigabytes_per_second", 1, {"rate", "GB/s"})},
      {choices.panel(760)}};
  if (benchmark.segments.empty()) return panels;

  BarChart segments(benchmark.segments[0].text("segments") + " short reductions", {"rate", "GB/s"});
  for (const Row& row : fastest_of_each(benchmark.segments, "method")) {
    segments.add(row.text("method"), row.text("type"), row.number("gigabytes_per_second"));
  }
  panels.push_back({segments.panel(760)});
  return panels;
}

Panel layouts_panel(const Benchmark& benchmark) {
  BarChart chart(benchmark.title, {"rate", "histories/s"});
  for (const Row& row : benchmark.table) {
    chart.add(row.text("layout"), configuration_name(row, benchmark.table),
              row.number("histories_per_second"), row.number("histories_per_second_min"),
              row.number("histories_per_second_max"));
  }
  return chart.panel();
}

Panel pi_panel(const Benchmark& benchmark) {
  BarChart chart("", {"rate", "steps/s"});
  for (const Row& row : benchmark.table) {
    const bool preferred = row.at("vector_width") == row.at("preferred_width");
    chart.add(row.text("type"),
              fmt::format("{}width {}", preferred ? "(preferred) " : "", row.text("vector_width")),
              row.number("steps_per_second"));
  }
  return chart.panel();
}

Panel local_memory_panel(const Benchmark& benchmark) {
  BarChart chart("", {"read rate", "GB/s"});
  for (const Row& row : benchmark.table) {
    std::string access = row.text("access");
    std::ranges::replace(access, '_', ' ');
    chart.add(row.text("layout"), access, row.number("gigabytes_per_second"));
  }
  return chart.panel();
}

}  // namespace

Figure benchmark_figure(const Benchmark& benchmark) {
  const std::string title =
      fmt::format("bench {} on {}", name_of(benchmark.kind), benchmark.device);
  switch (benchmark.kind) {
    case BenchmarkKind::layouts:
      return {title, {{layouts_panel(benchmark)}}};
    case BenchmarkKind::reduce:
      return {title, reduce_panels(benchmark)};
    case BenchmarkKind::pi:
      return {title, {{pi_panel(benchmark)}}};
    case BenchmarkKind::local_memory:
      break;
  }
  return {title, {{local_memory_panel(benchmark)}}};
}

}  // namespace clatter
