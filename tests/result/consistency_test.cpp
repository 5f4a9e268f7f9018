#include "result/analysis/consistency.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "result/statistics.hpp"

namespace clatter {
namespace {

constexpr std::size_t toy_bins = 48;

/// A toy transport: a particle goes an exponential depth, and scores an exponential amount in its
/// last bin, or along its whole track. Deep bins are sparse, and tracks correlate the bins.
struct ToyRun {
  std::vector<double> mean, error;
  std::uint64_t histories, batches;

  ToyRun(std::mt19937_64& random, std::uint64_t batch_size, std::uint64_t batch_count, bool track,
         double depth = 6)
      : histories(batch_size * batch_count), batches(batch_count) {
    const auto exponential = [&] {
      return -std::log((static_cast<double>(random() >> 11) + 1) * 0x1p-53);
    };
    std::vector<BinSums> sums(toy_bins);
    for (std::uint64_t batch = 0; batch < batches; ++batch) {
      std::array<Wide, toy_bins + 1> open{};
      for (std::uint64_t history = 0; history < batch_size; ++history) {
        const auto last = std::min(toy_bins, static_cast<std::size_t>(depth * exponential()));
        open[last] += static_cast<std::uint64_t>(1000 * exponential());
      }
      for (std::size_t bin = toy_bins; bin-- > 0;) {
        if (track) open[bin] += open[bin + 1];
        sums[bin].closed += open[bin];
        sums[bin].squares += open[bin] * open[bin];
      }
    }
    for (std::size_t bin = 0; bin < toy_bins; ++bin) {
      const Estimate value = estimate({histories, batch_size}, sums[bin]);
      mean.push_back(value.mean);
      error.push_back(value.error);
    }
  }

  [[nodiscard]] Sample sample() const { return {mean, error, histories, batches}; }
};

Binning toy_binning(bool track) { return {{toy_bins}, track ? double{toy_bins} : 1.0}; }

TEST(Consistency, SeedsAgreeWhateverTheirBatchesCountsAndCorrelations) {
  std::mt19937_64 random(1);
  for (const bool track : {false, true}) {
    std::vector<ToyRun> runs;
    for (std::uint64_t i = 0; i < 60; ++i) {
      runs.emplace_back(random, std::array{30, 300, 2000}[i % 3], std::array{3, 8, 32, 32}[i % 4],
                        track);
    }
    double chi_square = 0;
    double pairs = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Consistency found =
            judge_consistency(runs[i].sample(), runs[j].sample(), toy_binning(track));
        EXPECT_FALSE(found.different) << i << " against " << j;
        chi_square += found.reduced_chi_square.value();
        ++pairs;
      }
    }
    // Sparse bins of very unequal runs are capped, which lowers the mean.
    EXPECT_GT(chi_square / pairs, 0.6);
    EXPECT_LT(chi_square / pairs, 1.1);
  }
}

TEST(Consistency, ABiasOfOnePercentShowsInBinsThatAreEachTooNoisyToJudge) {
  std::mt19937_64 random(2);
  std::normal_distribution<double> noisy(1, 0.3);
  const std::vector<double> error(64 * 64 * 64, 0.3);
  std::vector<double> a(error.size());
  std::vector<double> b(error.size());
  for (double& value : a) value = noisy(random);
  for (double& value : b) value = noisy(random);
  const auto judge = [&] {
    return judge_consistency({a, error, 1000, 100}, {b, error, 1000, 100}, {{64, 64, 64}, 3});
  };
  EXPECT_FALSE(judge().different);
  for (double& value : a) value *= 1.01;
  EXPECT_EQ(judge().judged_bins, 0U);
  EXPECT_TRUE(judge().different);
}

TEST(Consistency, BinsOnTheEdgeOfBeingJudgedRaiseNoAlarm) {
  std::mt19937_64 random(4);
  std::normal_distribution<double> noisy(1, 0.11);
  std::chi_squared_distribution<double> spread(11);
  std::array<std::vector<double>, 2> means;
  std::array<std::vector<double>, 2> errors;
  for (std::size_t i = 0; i < 200'000; ++i) {
    means[i % 2].push_back(noisy(random));
    errors[i % 2].push_back(0.11 * std::sqrt(spread(random) / 11));
  }
  const Consistency found = judge_consistency({means[0], errors[0], 1200, 12},
                                              {means[1], errors[1], 1200, 12}, {{100'000}, 1});
  EXPECT_GT(found.judged_bins, 5000U);
  EXPECT_NEAR(found.reduced_chi_square.value(), 1, 0.03);
  EXPECT_FALSE(found.different);
}

TEST(Consistency, FourBatchesThatEachHoldOneCountProveNothing) {
  std::vector<double> mean(100, 4);
  std::vector<double> error(100, 2);
  std::vector<double> other_mean = mean;
  error[7] = other_mean[7] = 0;
  EXPECT_FALSE(
      judge_consistency({mean, error, 100, 4}, {other_mean, error, 100, 4}, {{100}, 1}).different);
}

TEST(Consistency, AnotherShapeWithTheSameSumIsDifferent) {
  std::mt19937_64 random(3);
  const ToyRun a(random, 10'000, 32, false, 6);
  const ToyRun b(random, 10'000, 32, false, 6.3);
  const Consistency found = judge_consistency(a.sample(), b.sample(), toy_binning(false));
  EXPECT_LT(std::abs(found.sum_z.value()), 3);
  EXPECT_TRUE(found.different);
}

TEST(Consistency, OneWrongBinIsFoundAndNamed) {
  const std::vector<double> error(1000, 0.01);
  const std::vector<double> measured(1000, 1);
  std::vector<double> mean = measured;
  mean[417] = 0.8;
  const Consistency found = judge_consistency({mean, error, 1000, 32}, {measured}, {{1000}, 1});
  EXPECT_TRUE(found.different);
  EXPECT_EQ(found.largest_bin, 417U);
  EXPECT_LT(found.largest_z, -8);
}

}  // namespace
}  // namespace clatter
