// Three things keep plain z-scores from being Gaussian, and each is allowed for here. Error bars
// from a few batches follow Student's t. A bin with few counts has a skewed mean and an error bar
// that rises and falls with it. And bins are correlated, because one history scores in several.
#include "result/analysis/consistency.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {

namespace {

constexpr double false_alarm_rate = 1e-5;  // of each of the tests below
constexpr double lowest_signal_to_noise = 8;
constexpr double tail_allowance = 1.1;  // on z, for the skewness that is left at that signal
constexpr double rounding = 1e-6;       // relative; for bins that every history scores alike

/// A bin, or the sum over a block of bins.
struct Block {
  double a = 0;
  double b = 0;
  double variances = 0;   // the sum of each bin's, of a - b
  double deviations = 0;  // the sum of their roots
};

struct ZScore {
  double z = 0;
  bool gaussian = false;  // there are counts enough to trust its tails
};

class Scorer {
 public:
  Scorer(const Sample& a, const Sample& b, double reach) : a_(a), b_(b), reach_(reach) {
    const auto freedom_of = [](const Sample& run) { return static_cast<double>(run.batches - 1); };
    if (pooled()) {
      ratio_ = static_cast<double>(b.histories) / static_cast<double>(a.histories);
      // Welch and Satterthwaite's degrees of freedom, for the two terms of `add`.
      freedom_ = std::pow(1 + ratio_, 2) / (1 / freedom_of(a) + ratio_ * ratio_ / freedom_of(b));
    } else if (a.histories > 0 || b.histories > 0) {
      freedom_ = freedom_of(a.histories > 0 ? a : b);
    }
    // A few batches may all hold one count, and claim no error at all. Then the whole tally must
    // say how much signal is enough.
    constexpr double few_batches = 20;
    if (freedom_ > few_batches) return;
    Block all;
    for (std::size_t bin = 0; bin < a.mean.size(); ++bin) add(all, bin);
    least_signal_ = std::pow(lowest_signal_to_noise, 2) * all.variances / std::max(all.a, all.b);
  }

  /// Runs of one problem have the same variance a history, so the two estimates are pooled. The
  /// longer run then speaks for the shorter in bins that the shorter has hardly reached.
  void add(Block& block, std::size_t bin) const {
    const double error_b = b_.error.empty() ? 0 : b_.error[bin];
    const double variance = a_.error[bin] * a_.error[bin] / ratio_ + error_b * error_b * ratio_;
    block = {block.a + a_.mean[bin], block.b + b_.mean[bin], block.variances + variance,
             block.deviations + std::sqrt(variance)};
  }

  [[nodiscard]] bool pooled() const { return a_.histories > 0 && b_.histories > 0; }

  /// None for a block where neither has anything.
  [[nodiscard]] std::optional<ZScore> score(const Block& block) const {
    const double level = std::abs(block.a + ratio_ * block.b) / (1 + ratio_);
    if (level == 0) return std::nullopt;
    // The correlations are unknown, so take the smaller of two upper bounds on the variance.
    const double deviation = std::hypot(
        std::min(block.deviations, std::sqrt(reach_ * block.variances)), rounding * level);
    // Wallace's (1959) normal approximation to Student's t.
    const double t = (block.a - block.b) / deviation;
    const double z = std::copysign(std::sqrt(freedom_ * std::log1p(t * t / freedom_)), t) *
                     (8 * freedom_ + 1) / (8 * freedom_ + 3);
    // Against outside data nothing is pooled, so the run's own count must be high enough.
    const double signal = pooled() ? level : b_.histories > 0 ? block.b : block.a;
    return ZScore{z, signal > std::max(lowest_signal_to_noise * deviation, least_signal_)};
  }

 private:
  const Sample& a_;
  const Sample& b_;
  double reach_;
  double ratio_ = 1;     // of B's histories to A's
  double freedom_ = 30;  // where neither side says
  double least_signal_ = 0;
};

bool too_large(double z, std::size_t tries) {
  const double chance = std::erfc(std::abs(z) / tail_allowance / std::sqrt(2.0));
  return chance * static_cast<double>(tries) < false_alarm_rate;
}

/// By Wilson and Hilferty's (1931) cube root. Correlated bins count as fewer.
bool chi_square_too_large(double reduced, double bins, double reach) {
  const double spread = 2 / (9 * std::max(1.0, bins / reach));
  const double z =
      (std::cbrt(reduced / (tail_allowance * tail_allowance)) - 1 + spread) / std::sqrt(spread);
  return std::erfc(z / std::sqrt(2.0)) / 2 < false_alarm_rate;
}

std::vector<Block> merge_bins(const Scorer& scorer, const std::vector<std::size_t>& shape,
                              std::size_t side) {
  // The block of each bin, built up from the slowest index to the fastest.
  std::vector<std::uint32_t> blocks_of{0};
  std::size_t block_count = 1;
  for (const std::size_t size : shape) {
    const std::size_t across = (size + side - 1) / side;
    std::vector<std::uint32_t> finer;
    finer.reserve(blocks_of.size() * size);
    for (const std::size_t outer : blocks_of) {
      for (std::size_t i = 0; i < size; ++i) finer.push_back(outer * across + i / side);
    }
    blocks_of = std::move(finer);
    block_count *= across;
  }
  std::vector<Block> blocks(block_count);
  for (std::size_t bin = 0; bin < blocks_of.size(); ++bin) scorer.add(blocks[blocks_of[bin]], bin);
  return blocks;
}

/// Blocks show a shift or a bias that is lost in the noise of each bin.
void judge_blocks(const Scorer& scorer, const std::vector<std::size_t>& shape, Consistency& found) {
  std::size_t tries = 0;
  for (std::size_t side = 4; !shape.empty() && side < std::ranges::max(shape); side *= 4) {
    for (const Block& block : merge_bins(scorer, shape, side)) {
      const std::optional<ZScore> score = scorer.score(block);
      if (!score) continue;
      ++tries;
      if (score->gaussian && std::abs(score->z) > std::abs(found.block_z)) found.block_z = score->z;
    }
  }
  found.different |= tries > 0 && too_large(found.block_z, tries);
}

}  // namespace

Consistency judge_consistency(const Sample& a, const Sample& b, const Binning& binning) {
  const Scorer scorer(a, b, binning.reach);
  Consistency found;
  Block sum;
  std::size_t tries = 0;
  double chi_square = 0;
  double terms = 0;
  for (std::size_t bin = 0; bin < a.mean.size(); ++bin) {
    Block alone;
    scorer.add(alone, bin);
    scorer.add(sum, bin);
    const std::optional<ZScore> score = scorer.score(alone);
    if (!score) continue;
    ++tries;
    const auto [z, gaussian] = *score;
    // A pooled z has a mean square of 1 however few the counts. Leaving out the sparse bins would
    // raise it, by favouring bins whose error bars happen to be small.
    if (gaussian || scorer.pooled()) {
      constexpr double most_from_a_sparse_bin = 16;
      chi_square += gaussian ? z * z : std::min(z * z, most_from_a_sparse_bin);
      ++terms;
    }
    if (gaussian && (++found.judged_bins == 1 || std::abs(z) > std::abs(found.largest_z))) {
      found.largest_z = z;
      found.largest_bin = bin;
    }
  }
  found.sum_a = sum.a;
  found.sum_b = sum.b;
  if (const std::optional<ZScore> score = scorer.score(sum); score && score->gaussian) {
    found.sum_z = score->z;
    found.different = too_large(score->z, 1);
  }
  if (terms > 0) {
    found.reduced_chi_square = chi_square / terms;
    found.different |= too_large(found.largest_z, tries) ||
                       chi_square_too_large(chi_square / terms, terms, binning.reach);
  }
  judge_blocks(scorer, binning.shape, found);
  return found;
}

}  // namespace clatter
