#include "plot/benchmark_panels.hpp"

#include <algorithm>
#include <bit>

#include "bench/pi.hpp"
#include "bench/repeats.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

Panel by_group_size(const Rows& rows, const char* column, double factor, PlotAxis y) {
  Panel panel{.x = {"work-group size"}, .y = std::move(y), .width = 460, .height = 300};
  std::vector<Cell> sizes = distinct(rows, "work_group_size");
  std::ranges::reverse(sizes);  // an axis of names runs backwards
  for (const Cell& size : sizes) panel.x.names.push_back(cell_text(size));
  for (const Cell& kernel : distinct(rows, "kernel")) {
    Series& series = panel.series.emplace_back(
        Series{cell_text(kernel), Mark::joined_points, static_cast<int>(panel.series.size())});
    for (const Row& row : rows_where(rows, "kernel", kernel)) {
      const auto place = std::ranges::find(sizes, row.at("work_group_size")) - sizes.begin();
      series.points.push_back({static_cast<double>(place), factor * row.number(column)});
    }
  }
  return panel;
}

}  // namespace

int steady_colour(const std::string& name) {
  if (const auto size = parse_count(name)) return static_cast<int>(std::bit_width(*size));
  for (const std::vector<std::string>& values : std::vector<std::vector<std::string>>{
           {"aos", "soa"},
           {"float", "double", "uint64"},
           {"one launch", "one call each"},
           {"loop", "per item", "combine", "group size", "load width"}}) {
    const auto found = std::ranges::find(values, name);
    if (found != values.end()) return static_cast<int>(found - values.begin());
  }
  return guide_colour;
}

PlotPoint rate_point(double x, const Row& row, const char* column) {
  const double rate = row.number(column);
  const auto [least, median, most] = seconds_of(row);
  return {x, rate, rate * (1 - median / most), rate * (median / least - 1)};
}

void BarChart::add(const std::string& group, const std::string& name, const Row& row,
                   const char* column) {
  std::vector<Series>& all = panel_.series;
  auto series = std::ranges::find(all, group, &Series::label);
  if (series == all.end())
    series = all.insert(all.end(), {group, Mark::bars, steady_colour(group)});
  PlotPoint point = rate_point(static_cast<double>(panel_.y.names.size()), row, column);
  std::swap(point.x, point.y);
  series->points.push_back(point);
  panel_.y.names.push_back(name);
}

Panel BarChart::panel() const {
  Panel sized = panel_;
  sized.width = 460;
  sized.height = std::max(100, 21 * static_cast<int>(panel_.y.names.size()));
  return sized;
}

std::vector<Panel> pi_panels(const Benchmark& benchmark) {
  BarChart chart("", {"rate", "steps/s"});
  for (const Row& row : benchmark.table) {
    const bool preferred = row.at("vector_width") == row.at("preferred_width");
    chart.add(row.text("type"),
              (preferred ? "(preferred) " : "") + pi_variant_name(row, benchmark.table), row,
              "steps_per_second");
  }
  return {chart.panel()};
}

std::vector<Panel> local_memory_panels(const Benchmark& benchmark) {
  BarChart chart("", {"read rate", "GB/s"});
  for (const Row& row : benchmark.table) {
    std::string access = row.text("access");
    std::ranges::replace(access, '_', ' ');
    chart.add(row.text("layout"), access, row, "gigabytes_per_second");
  }
  return {chart.panel()};
}

std::vector<Panel> kernels_panels(const Benchmark& benchmark) {
  const Rows& rows = benchmark.table;
  std::vector panels{by_group_size(rows, "local_bytes", 1.0 / 1024, {"local memory", "KiB"})};
  if (rows.front().number("registers") > 0)
    panels.push_back(by_group_size(rows, "registers", 1, {"registers"}));
  if (rows.front().number("occupancy") > 0) {
    panels.push_back(by_group_size(rows, "occupancy", 100,
                                   {.quantity = "occupancy", .unit = "%", .range = {{0, 105}}}));
  }
  return panels;
}

}  // namespace clatter
