#include "jobs/draw/figure_of.hpp"

#include <algorithm>
#include <map>

#include "bench/benchmark_file.hpp"
#include "io/hdf5/hdf5.hpp"
#include "jobs/validate/validation_figure.hpp"
#include "jobs/validate/validation_file.hpp"
#include "plot/benchmark_figure.hpp"
#include "plot/deck_figure.hpp"
#include "plot/tally_figure.hpp"

namespace clatter {

namespace {

/// Each figure's title moves to its first panel.
Figure stacked(std::vector<Figure> figures) {
  if (figures.size() == 1) return figures.front();
  Figure all;
  for (Figure& figure : figures) {
    std::string& title = figure.rows.front().front().title;
    title = figure.title + (title.empty() || figure.title.empty() ? "" : "; ") + title;
    all.footnote += figure.footnote + " ";
    all.rows.insert(all.rows.end(), figure.rows.begin(), figure.rows.end());
  }
  return all;
}

}  // namespace

Figure figure_of(const std::vector<std::filesystem::path>& files, const View& view,
                 const std::vector<std::string>& overrides) {
  std::vector<Figure> figures;
  std::vector<std::filesystem::path> of_tallies;
  std::map<BenchmarkKind, std::vector<Benchmark>> benchmarks;
  for (const std::filesystem::path& file : files) {
    if (hdf5::file_format(file) == benchmark_format) {
      const Benchmark benchmark = read_benchmark(file);
      benchmarks[benchmark.kind].push_back(benchmark);
    } else if (hdf5::file_format(file) == validation_format) {
      figures.push_back(validation_figure(read_validation(file), view.case_name));
    } else if (holds_tallies(file)) {
      of_tallies.push_back(file);
    } else {
      figures.push_back(deck_figure(read_deck(file, overrides), view));
    }
  }
  for (const auto& [kind, alike] : benchmarks) figures.push_back(benchmark_figure(alike));
  if (!of_tallies.empty())
    figures.push_back(tally_figure(load_plotted_tallies(of_tallies, view), view));
  return stacked(std::move(figures));
}

}  // namespace clatter
