// Identical, consistent within statistics, or different: tally by tally.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "results/comparison.hpp"
#include "results/consistency.hpp"
#include "results/tally_pairs.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

/// In the order in which they decide the whole comparison.
enum class Agreement { identical, too_noisy, consistent, different };

/// Among how many bins one history spreads its score. A photon that deposits its energy where it
/// collides leaves nearly all of it in a few; a track can cross the whole mesh.
double reach_of(const TallyResult& tally, const Compared& a, const Compared& b) {
  constexpr double few_collisions = 4;
  const auto local = [](const Compared& side) {
    return side.is_run() && side.result.run.electrons == ElectronMode::local;
  };
  const bool deposit = tally.score == Score::energy || tally.score == Score::dose;
  if (tally.type == TallyType::detector || (deposit && local(a) && local(b))) return few_collisions;
  const std::vector<std::size_t> shape = tally.shape();
  return std::max(few_collisions, std::accumulate(shape.begin(), shape.end(), 0.0));
}

Sample sample_of(const TallyResult& tally, const Compared& side) {
  if (side.is_run() && side.result.run.batches < 2) {
    throw InputError(
        "the results are not identical, and one has a single batch and so no error bars; run it "
        "with more `batches`, or compare with --gamma 2%,2mm");
  }
  return {tally.mean, tally.error, side.result.run.histories, side.result.run.batches};
}

/// As a share of B's largest value.
double largest_difference(const TallyPair& pair) {
  double largest = 0;
  for (std::size_t bin = 0; bin < pair.a.mean.size(); ++bin) {
    const double difference = pair.a.mean[bin] - pair.b.mean[bin];
    if (std::abs(difference) > std::abs(largest)) largest = difference;
  }
  return largest / std::ranges::max(pair.b.mean);
}

std::string signed_percent(double fraction) {
  return std::isfinite(fraction) ? fmt::format("{:+.3f}%", 100 * fraction) : "-";
}

class StatisticsReport {
 public:
  StatisticsReport(const Compared& a, const Compared& b) : a_(a), b_(b) {}

  void add_total(std::size_t index) {
    const auto as_tally = [&](const Compared& side) {
      const auto [mean, error] = side.result.totals[index];
      return TallyResult{
          .type = TallyType::regions, .names = {""}, .mean = {mean}, .error = {error}};
    };
    const TallyResult of_a = as_tally(a_);
    const TallyResult of_b = as_tally(b_);
    if (of_a.mean[0] == 0 && of_b.mean[0] == 0) return;
    add({of_a, of_b, fmt::format("total {}", total_names[index])});
  }

  void add(const TallyPair& pair) {
    if (pair.a.mean == pair.b.mean) return table_.add_row({pair.name, "identical"});
    const Consistency found = judge_consistency(sample_of(pair.a, a_), sample_of(pair.b, b_),
                                                {pair.a.shape(), reach_of(pair.a, a_, b_)});
    const bool judged = found.sum_z || found.judged_bins > 0;
    const Agreement agreement = found.different ? Agreement::different
                                : judged        ? Agreement::consistent
                                                : Agreement::too_noisy;
    overall_ = std::max(overall_, agreement);
    constexpr std::array words{"identical", "too noisy", "consistent", "different"};
    std::vector<std::string> row{pair.name, words[static_cast<std::size_t>(agreement)],
                                 signed_percent(found.sum_a / found.sum_b - 1),
                                 found.sum_z ? fmt::format("{:+.1f}", *found.sum_z) : "-"};
    if (pair.a.mean.size() > 1) add_bin_columns(pair, found, row);
    table_.add_row(std::move(row));
  }

  [[nodiscard]] Comparison finish(const std::string& remarks) const {
    if (overall_ == Agreement::too_noisy) {
      throw InputError(table_.text() + "there are too few counts to judge; run more histories");
    }
    const char* verdict = overall_ == Agreement::identical    ? "identical"
                          : overall_ == Agreement::consistent ? "consistent within statistics"
                                                              : "different";
    return {overall_ == Agreement::different,
            fmt::format("{}{}{}\nA and B are {}.\n", table_.text(), places_, remarks, verdict)};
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

  const Compared& a_;
  const Compared& b_;
  TextTable table_{{{"", TextTable::Align::left},
                    {"verdict", TextTable::Align::left},
                    {"sum, A-B"},
                    {"z"},
                    {"bins judged"},
                    {"chi-square/bin"},
                    {"largest z"},
                    {"largest (A-B)/peak"}}};
  std::string places_;
  Agreement overall_ = Agreement::identical;
};

}  // namespace

Comparison compare_by_statistics(const Compared& a, const Compared& b, const std::string& tally) {
  std::string remarks;
  StatisticsReport report(a, b);
  for (const TallyPair& pair : pair_tallies(a, b, tally, remarks)) {
    if (!(a.points ? same_bins(pair.b, pair.a, a.points) : same_bins(pair.a, pair.b, b.points))) {
      throw InputError(
          fmt::format("{} has other bins in A than in B; {}", in_quotes(pair.name),
                      is_plain_mesh(pair.a) && is_plain_mesh(pair.b)
                          ? "compare them with --gamma 2%,2mm, which interpolates"
                          : "give both the same bins, or choose another tally with --tally"));
    }
    check_units(a, b, pair, remarks);
    report.add(pair);
  }
  if (tally.empty() && a.is_run() && b.is_run()) {
    for (std::size_t i = 0; i < total_count; ++i) report.add_total(i);
  }
  return report.finish(remarks);
}

}  // namespace clatter
