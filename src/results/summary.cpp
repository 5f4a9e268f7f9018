#include "results/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "results/statistics.hpp"
#include "support/names.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

constexpr auto flush_left = TextTable::Align::left;

/// How a tally's values are printed.
struct ShownUnit {
  double factor = 1;
  std::string name;
};

ShownUnit shown_unit(const std::string& units, double peak, const std::optional<double>& scale) {
  const std::string name = units == "1" ? "photons" : units;
  if (!scale) return {1, name + " per particle"};
  if (units == "Gy" && peak * *scale < 1) return {*scale * 1e3, "mGy"};
  return {*scale, name};
}

std::string percent_text(double fraction) {
  if (!std::isfinite(fraction)) return "-";
  return fraction < 0.995 ? fmt::format("{:.2g}%", 100 * fraction)
                          : fmt::format("{:.0f}%", 100 * fraction);
}

std::string run_lines(const RunInfo& run) {
  const EngineSettings& engine = run.engine;
  TextTable table({{"", flush_left}, {"", flush_left}});
  table.add_row(
      {"Device", engine.device + (run.ranks > 1 ? fmt::format(", {} ranks", run.ranks) : "")});
  table.add_row({"Engine", fmt::format("{}, {}, {}, work-group {}, vector width {}, {} math",
                                       name_of(engine.layout.value_or(Layout{})),
                                       name_of(engine.schedule.value_or(Schedule{})),
                                       name_of(engine.reduction.value_or(Reduction{})),
                                       engine.work_group_size.value_or(0),
                                       engine.vector_width.value_or(0), name_of(engine.math))});
  table.add_row({"Electrons", std::string(name_of(run.electrons))});
  table.add_row({"Histories", fmt::format("{} in {} {}, seed {}", run.histories, run.batches,
                                          run.batches == 1 ? "batch" : "batches", run.seed)});
  if (run.batches < 2) table.add_row({"", "A single batch gives no error bars."});
  if (!run.complete) table.add_row({"", "Unfinished: `clatter run DECK --resume` goes on."});
  table.add_row(
      {"Rate", fmt::format("{:.3g} histories/s ({:.2f} s, after {:.2f} s of set-up)",
                           run.histories_per_second(), run.transport_seconds, run.setup_seconds)});
  if (run.scale) table.add_row({"Scale", fmt::format("{:.5g} source particles", *run.scale)});
  table.add_row({"Digest", run.digest});
  return table.text();
}

std::string energy_lines(const Result& result) {
  const ShownUnit unit = shown_unit("MeV", 0, result.run.scale);
  TextTable table({{"Energy", flush_left}, {unit.name}, {"error"}, {"share"}});
  const double source = result.totals[0].mean;
  for (std::size_t i = 0; i < total_count; ++i) {
    const auto [mean, error] = result.totals[i];
    if (mean == 0 && i > 1) continue;
    table.add_row({total_names[i], fmt::format("{:#.5g}", mean * unit.factor),
                   percent_text(error / mean), fmt::format("{:.2f}%", 100 * mean / source)});
  }
  return table.text();
}

std::string region_lines(const TallyResult& tally, const ShownUnit& unit) {
  TextTable table({{"region", flush_left},
                   {"mass (g)"},
                   {fmt::format("{} ({})", name_of(tally.score), unit.name)},
                   {"error"}});
  constexpr std::size_t most_rows = 300;  // a labelled whole-body phantom has about 150 organs
  const std::size_t rows = std::min(tally.names.size(), most_rows);
  for (std::size_t i = 0; i < rows; ++i) {
    table.add_row({tally.names[i], fmt::format("{:.5g}", tally.masses[i]),
                   fmt::format("{:#.4g}", tally.mean[i] * unit.factor),
                   percent_text(tally.error[i] / tally.mean[i])});
  }
  if (rows == tally.names.size()) return table.text(2);
  return table.text(2) +
         fmt::format("  and {} more; `clatter export` writes all\n", tally.names.size() - rows);
}

std::string scatter_lines(const TallyResult& tally, const ShownUnit& unit) {
  const std::size_t pixels = tally.pixels[0].bins() * tally.pixels[1].bins();
  std::array<double, scatter_classes> sums{};
  for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
    sums[bin / pixels % scatter_classes] += tally.mean[bin];
  }
  const double all = std::accumulate(sums.begin(), sums.end(), 0.0);
  TextTable table({{"all pixels", flush_left}, {unit.name}, {"share"}});
  for (std::size_t i = 0; i < scatter_classes; ++i) {
    table.add_row({scatter_class_names[i], fmt::format("{:#.4g}", sums[i] * unit.factor),
                   fmt::format("{:.2f}%", 100 * sums[i] / all)});
  }
  return table.text(2);
}

std::string peak_lines(const TallyResult& tally, std::size_t peak, const ShownUnit& unit) {
  std::string lines = fmt::format("  peak {:#.4g} {}", tally.mean[peak] * unit.factor, unit.name);
  const double near_peak = relative_error_near_peak(tally);
  if (std::isfinite(near_peak))
    lines += " +- " + percent_text(tally.error[peak] / tally.mean[peak]);
  lines += fmt::format(" at {}\n", printable(tally.place(peak)));
  if (!std::isfinite(near_peak) || tally.mean.size() == 1) return lines;
  return lines +
         fmt::format("  error above half the peak: {}{}\n", percent_text(near_peak),
                     near_peak > 0.1 ? "; noise raises this peak, so run more histories" : "");
}

std::string tally_lines(const TallyResult& tally, const std::optional<double>& scale) {
  std::vector<std::size_t> sizes = tally.shape();
  if (tally.type == TallyType::detector) sizes.erase(sizes.end() - 3);
  const std::string heading =
      fmt::format("Tally {}: {} {}, {} {}\n", printable(tally.name), name_of(tally.type),
                  name_of(tally.score), fmt::join(sizes.rbegin(), sizes.rend(), " x "),
                  sizes == std::vector<std::size_t>{1} ? "bin" : "bins");
  const std::size_t peak = std::ranges::max_element(tally.mean) - tally.mean.begin();
  if (tally.mean[peak] == 0) return heading + "  nothing was scored\n";
  const ShownUnit unit = shown_unit(tally.units, tally.mean[peak], scale);
  if (tally.type == TallyType::regions && !tally.energy_bins) {
    return heading + region_lines(tally, unit);
  }
  return heading + peak_lines(tally, peak, unit) +
         (tally.type == TallyType::detector ? scatter_lines(tally, unit) : "");
}

}  // namespace

std::string summary(const Result& result) {
  std::string text = result.title.empty() ? "" : printable(result.title) + "\n\n";
  text += run_lines(result.run) + "\n" + energy_lines(result);
  for (const TallyResult& tally : result.tallies)
    text += "\n" + tally_lines(tally, result.run.scale);
  return text;
}

}  // namespace clatter
