// Identical, consistent within statistics, or different: tally by tally.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "result/analysis/comparison.hpp"
#include "result/analysis/consistency.hpp"
#include "result/analysis/reference_dose.hpp"
#include "result/analysis/tally_pairs.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

/// Among how many bins one history spreads its score. A photon that deposits its energy where it
/// collides leaves nearly all of it in a few; a track can cross the whole mesh.
double reach_of(const Array& tally, const Result& a, const Result& b) {
  constexpr double few_collisions = 4;
  const auto local = [](const Result& side) {
    return is_run(side) && side.run.electrons == ElectronMode::local;
  };
  const bool deposit = tally.score == Score::energy || tally.score == Score::dose;
  if (tally.axis("scatter") || (deposit && local(a) && local(b))) return few_collisions;
  const std::vector<std::size_t> shape = tally.shape();
  return std::max(few_collisions, std::accumulate(shape.begin(), shape.end(), 0.0));
}

Sample sample_of(const Array& tally, const Result& side) {
  if (is_run(side) && side.run.batches < 2) {
    throw InputError(
        "the results are not identical, and one has a single batch and so no error bars; run it "
        "with more `batches`, or compare with --gamma 2%,2mm");
  }
  return {tally.mean, tally.error, side.run.histories,
          std::max(side.run.batches, tally.axis("entries") ? tally.batches : 0)};
}

/// As a share of B's reference dose.
double largest_difference(const TallyPair& pair) {
  double largest = 0;
  for (std::size_t bin = 0; bin < pair.a.mean.size(); ++bin) {
    const double difference = pair.a.mean[bin] - pair.b.mean[bin];
    if (std::abs(difference) > std::abs(largest)) largest = difference;
  }
  return largest / reference_dose(pair.b).value;
}

std::string signed_percent(double fraction) {
  return std::isfinite(fraction) ? fmt::format("{:+.3f}%", 100 * fraction) : "-";
}

class StatisticsReport {
 public:
  StatisticsReport(const Result& a, const Result& b) : a_(a), b_(b) {}

  void add(const TallyPair& pair) {
    if (pair.a.mean == pair.b.mean) {
      comparison_.rows.push_back({pair.name});
      return table_.add_row({pair.name, "identical"});
    }
    const Consistency found = judge_consistency(sample_of(pair.a, a_), sample_of(pair.b, b_),
                                                {pair.a.shape(), reach_of(pair.a, a_, b_)});
    const bool judged = found.sum_z || found.judged_bins > 0;
    const Agreement agreement = found.different ? Agreement::different
                                : judged        ? Agreement::consistent
                                                : Agreement::too_noisy;
    comparison_.agreement = std::max(comparison_.agreement, agreement);
    comparison_.rows.push_back({pair.name, agreement, found});
    std::vector<std::string> row{pair.name, std::string(name_of(agreement)),
                                 signed_percent(found.sum_a / found.sum_b - 1),
                                 found.sum_z ? fmt::format("{:+.1f}", *found.sum_z) : "-"};
    if (pair.a.mean.size() > 1) add_bin_columns(pair, found, row);
    table_.add_row(std::move(row));
  }

  StatisticalComparison finish(const std::string& remarks) {
    const Agreement overall = comparison_.agreement;
    // The totals of two matrices say nothing of their columns.
    const bool lacks_matrix = a_.matrix && overall != Agreement::different &&
                              comparison_.rows[0].agreement == Agreement::too_noisy;
    if (overall == Agreement::too_noisy || lacks_matrix) {
      throw InputError(table_.text() + "there are too few counts to judge; run more histories");
    }
    comparison_.report =
        fmt::format("{}{}{}\nA and B are {}{}.\n", table_.text(), places_, remarks,
                    name_of(overall), overall == Agreement::consistent ? " within statistics" : "");
    return comparison_;
  }

 private:
  void add_bin_columns(const TallyPair& pair, const Consistency& found,
                       std::vector<std::string>& row) {
    const std::size_t bins = found.judged_bins;
    row.push_back(fmt::format("{} of {}", found.judged_bins, pair.a.mean.size()));
    row.push_back(found.reduced_chi_square ? fmt::format("{:.2f}", *found.reduced_chi_square)
                                           : "-");
    row.push_back(bins > 0 ? fmt::format("{:+.1f}", found.largest_z) : "-");
    row.push_back(signed_percent(largest_difference(pair)));
    if (!found.different) return;
    if (std::abs(found.block_z) > std::abs(found.largest_z)) {
      places_ += fmt::format("{}: a block of neighbouring bins has z {:+.1f}.\n",
                             printable(pair.name), found.block_z);
    }
    if (bins == 0) return;
    places_ += fmt::format("{}: the largest z is at {}, where A is {:.5g} and B {:.5g}.\n",
                           printable(pair.name), printable(pair.a.place(found.largest_bin)),
                           pair.a.mean[found.largest_bin], pair.b.mean[found.largest_bin]);
  }

  const Result& a_;
  const Result& b_;
  TextTable table_{{{"", TextTable::Align::left},
                    {"verdict", TextTable::Align::left},
                    {"sum, A-B"},
                    {"z"},
                    {"bins judged"},
                    {"chi-square/bin"},
                    {"largest z"},
                    {"largest (A-B)/peak"}}};
  std::string places_;
  StatisticalComparison comparison_;
};

}  // namespace

StatisticalComparison compare_by_statistics(const Result& a, const Result& b,
                                            const std::string& tally) {
  std::string remarks;
  StatisticsReport report(a, b);
  for (const TallyPair& pair : pair_tallies(a, b, tally, remarks)) {
    if (!same_bins(pair.a, pair.b)) {
      throw InputError(
          fmt::format("{} has other bins in A than in B; {}", in_quotes(pair.name),
                      pair.a.mesh() && pair.b.mesh()
                          ? "compare them with --gamma 2%,2mm, which interpolates"
                          : "give both the same bins, or choose another tally with --tally"));
    }
    check_units(a, b, pair, remarks);
    report.add(pair);
  }
  for (const Array& total : tally.empty() ? a.totals : std::vector<Array>{}) {
    if (total.name.starts_with("roulette")) continue;  // of the method, and not of the answer
    const auto other = std::ranges::find(b.totals, total.name, &Array::name);
    if (other == b.totals.end() || (total.mean[0] == 0 && other->mean[0] == 0)) continue;
    report.add(make_pair(a, total, b, *other, "total " + total.name));
  }
  return report.finish(remarks);
}

}  // namespace clatter
