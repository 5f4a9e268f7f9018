#include "plot/plot.hpp"

#include <algorithm>

#include "bench/benchmark_file.hpp"
#include "plot/benchmark_figure.hpp"
#include "plot/deck_figure.hpp"
#include "plot/tally_figure.hpp"
#include "plot/validation_figure.hpp"
#include "results/hdf5.hpp"
#include "validate/validation_file.hpp"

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
  std::vector<PlottedTally> tallies;
  for (const std::filesystem::path& file : files) {
    if (hdf5::file_format(file) == benchmark_format) {
      figures.push_back(benchmark_figure(read_benchmark(file)));
    } else if (hdf5::file_format(file) == validation_format) {
      figures.push_back(validation_figure(read_validation(file), view.case_name));
    } else if (tally_file_kind(file)) {
      tallies.push_back(load_plotted_tally(file, view.tally));
      const auto same_name = [&](const auto& other) { return other.filename() == file.filename(); };
      if (std::ranges::count_if(files, same_name) > 1) tallies.back().label = file.string();
    } else {
      figures.push_back(deck_figure(read_deck(file, overrides), view));
    }
  }
  if (!tallies.empty()) figures.push_back(tally_figure(tallies, view));
  return stacked(std::move(figures));
}

}  // namespace clatter
