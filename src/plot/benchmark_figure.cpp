#include "plot/benchmark_figure.hpp"

#include <fmt/format.h>

#include "bench/report.hpp"
#include "plot/benchmark_panels.hpp"

namespace clatter {
namespace {

std::vector<Panel> panels_of(const Benchmark& benchmark) {
  constexpr std::array by_kind{layouts_panels, reduce_panels, pi_panels, local_memory_panels,
                               kernels_panels};
  static_assert(by_kind.size() == names(BenchmarkKind{}).size());
  return by_kind.at(static_cast<std::size_t>(benchmark.kind))(benchmark);
}

}  // namespace

Figure benchmark_figure(const std::vector<Benchmark>& benchmarks) {
  Figure figure{command_of(benchmarks.front().kind)};
  if (benchmarks.size() == 1) figure.title += " on " + benchmarks.front().device;
  for (const Benchmark& benchmark : benchmarks) {
    std::vector<Panel> panels = panels_of(benchmark);
    figure.rows.resize(std::max(figure.rows.size(), panels.size()));
    for (std::size_t i = 0; i < panels.size(); ++i) {
      std::string& title = panels[i].title;
      if (benchmarks.size() > 1)
        title = fmt::format("{:.24}{}{}", benchmark.device, title.empty() ? "" : ": ", title);
      figure.rows[i].push_back(std::move(panels[i]));
    }
  }
  return figure;
}

}  // namespace clatter
