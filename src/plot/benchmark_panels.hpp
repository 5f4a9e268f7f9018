// The panels of each kind of benchmark. A value has the same colour on every device.
#pragma once

#include "bench/benchmark.hpp"
#include "plot/figure.hpp"

namespace clatter {

/// Bars, one under the other, in groups that each have a colour and a line in the legend.
class BarChart {
 public:
  BarChart(std::string title, PlotAxis values) : panel_{std::move(title), std::move(values)} {}

  /// The bar is the row's `column`, a rate, with the range of its repeats.
  void add(const std::string& group, const std::string& name, const Row& row, const char* column);

  [[nodiscard]] Panel panel() const;

 private:
  Panel panel_;
};

/// By a name's place among the values of its setting; a group's size goes by its logarithm.
int steady_colour(const std::string& name);

/// At `x`, the row's `column`, a rate, with the range of its repeats.
PlotPoint rate_point(double x, const Row& row, const char* column);

std::vector<Panel> layouts_panels(const Benchmark& benchmark);
std::vector<Panel> reduce_panels(const Benchmark& benchmark);
std::vector<Panel> pi_panels(const Benchmark& benchmark);
std::vector<Panel> local_memory_panels(const Benchmark& benchmark);
std::vector<Panel> kernels_panels(const Benchmark& benchmark);

}  // namespace clatter
