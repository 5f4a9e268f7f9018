// The gamma pass rate of each mesh.
#include <fmt/core.h>

#include <algorithm>

#include "results/comparison.hpp"
#include "results/statistics.hpp"
#include "results/tally_pairs.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

/// A curve that gives no x or y lies on the mesh's central axis; a depth cannot be guessed.
Lattice reference_points(const TallyPair& pair, const Compared& b, std::string& remarks) {
  Lattice points = b.points ? *b.points : bin_centers(pair.b.mesh);
  for (std::size_t i = 0; i < 3; ++i) {
    if (!points[i].empty()) continue;
    const Axis& axis = pair.a.mesh[i];
    points[i].push_back((axis.from() + axis.to()) / 2);
    if (axis.bins() == 1) continue;
    if (i == 2) throw InputError("the curve does not say at which z it lies; add a column z to it");
    remarks += fmt::format("The curve is taken to lie at {} = {:g} cm, the middle of A.\n",
                           "xyz"[i], points[i][0]);
  }
  return points;
}

/// A measured curve as A has no width, so every point of B counts as on it.
Grid evaluated_mesh(const TallyPair& pair, const Compared& a, const Lattice& points) {
  Grid mesh = pair.a.mesh;
  for (std::size_t i = 0; a.points && i < 3; ++i) {
    if (!evenly_spaced(mesh[i])) {  // its points would not be the centres that A is read at
      throw InputError("a curve with uneven steps can only be the reference; give it as B");
    }
    if (mesh[i].bins() > 1) continue;
    if (points[i].size() > 1)
      throw InputError("a curve cannot be A against a volume; swap A and B");
    mesh[i] = {{points[i][0] - 1, points[i][0] + 1}};
  }
  return mesh;
}

GammaCounts count_gamma(const TallyPair& pair, const Compared& a, const Compared& b,
                        const GammaOptions& options, std::string& remarks) {
  const double peak_a = std::ranges::max(pair.a.mean);
  const double peak_b = std::ranges::max(pair.b.mean);
  if (peak_b <= 0)
    throw InputError(fmt::format("{} is empty in B; choose another", in_quotes(pair.name)));
  std::vector<double> values = pair.a.mean;
  if (options.normalize && peak_a > 0) {
    for (double& value : values) value *= peak_b / peak_a;
  } else if (peak_a > 2 * peak_b || peak_b > 2 * peak_a) {
    remarks += fmt::format(
        "A's maximum is {:.4g} and B's {:.4g}; --normalize max compares shapes.\n", peak_a, peak_b);
  }
  const double noise = std::max(relative_error_near_peak(pair.a), relative_error_near_peak(pair.b));
  if (noise > options.criteria.dose / 2) {
    remarks += fmt::format("{} has {:.1f}% of noise near its peak, which blurs the pass rate.\n",
                           in_quotes(pair.name), 100 * noise);
  }
  const Lattice points = reference_points(pair, b, remarks);
  const GammaCounts counts =
      gamma_test(evaluated_mesh(pair, a, points), values, {points, pair.b.mean}, options.criteria);
  if (counts.passed + counts.failed == 0) {
    throw InputError(fmt::format(
        "no point of B above the threshold lies within {} of A; check their units and origins",
        in_quotes(pair.name)));
  }
  return counts;
}

}  // namespace

Comparison compare_by_gamma(const Compared& a, const Compared& b, const std::string& tally,
                            const GammaOptions& options) {
  std::string remarks;
  TextTable table(
      {{"", TextTable::Align::left}, {"pass rate"}, {"passed"}, {"failed"}, {"outside A"}});
  std::optional<double> lowest_rate;
  for (const TallyPair& pair : pair_tallies(a, b, tally, remarks)) {
    if (!is_plain_mesh(pair.a) || !is_plain_mesh(pair.b)) continue;
    if (!options.normalize) check_units(a, b, pair, remarks);
    const auto [passed, failed, outside] = count_gamma(pair, a, b, options, remarks);
    const double rate = static_cast<double>(passed) / static_cast<double>(passed + failed);
    lowest_rate = std::min(rate, lowest_rate.value_or(1));
    table.add_row({pair.name, fmt::format("{:.2f}%", 100 * rate), std::to_string(passed),
                   std::to_string(failed), std::to_string(outside)});
  }
  if (!lowest_rate) {
    throw InputError("--gamma needs a mesh tally without energy bins; name one with --tally");
  }
  const auto [dose, distance, threshold] = options.criteria;
  const bool missed = *lowest_rate < options.pass_rate;
  return {missed,
          fmt::format("Gamma {:g}%, {:g} mm, above {:g}% of B's maximum, {}\n{}{}\nA {} the pass "
                      "rate of {:g}%.\n",
                      100 * dose, 10 * distance, 100 * threshold,
                      options.normalize ? "normalized to the maxima" : "absolute", table.text(),
                      remarks, missed ? "misses" : "meets", 100 * options.pass_rate)};
}

}  // namespace clatter
