#include "results/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace clatter {
namespace {

Sums one_bin(const std::vector<std::uint64_t>& batches, std::uint64_t batch_size,
             std::uint64_t open = 0, std::uint64_t in_open = 0) {
  Sums sums{batches.size() * batch_size + in_open, batch_size, {0}, {0}, {open}};
  for (const Wide batch : batches) {
    sums.closed[0] += batch;
    sums.squares[0] += batch * batch;
  }
  return sums;
}

TEST(Statistics, EqualBatchesGiveTheTextbookError) {
  const auto [mean, error] = estimate(one_bin({10, 20, 40, 31}, 10), 0);
  EXPECT_DOUBLE_EQ(mean, 2.525);
  const double squares = 1.525 * 1.525 + 0.525 * 0.525 + 1.475 * 1.475 + 0.575 * 0.575;
  EXPECT_NEAR(error, std::sqrt(squares / 3 / 4), 1e-14);
}

TEST(Statistics, AShortLastBatchCountsByItsHistories) {
  const Sums sums = one_bin({10, 30}, 10, 20, 5);
  const auto [mean, error] = estimate(sums, 0);
  EXPECT_EQ(batch_count(sums), 3U);
  EXPECT_DOUBLE_EQ(mean, 2.4);
  EXPECT_NEAR(error, std::sqrt((10 * 1.4 * 1.4 + 10 * 0.6 * 0.6 + 5 * 1.6 * 1.6) / 2 / 25), 1e-14);
}

TEST(Statistics, ASpreadOfOneQuantumSurvivesTheLargestSums) {
  const std::uint64_t size = std::uint64_t{1} << 30;
  const std::uint64_t typical = (std::uint64_t{1} << 54) + size;
  std::vector<std::uint64_t> batches(900'000, typical);
  EXPECT_EQ(estimate(one_bin(batches, size, 7 * (typical / size), 7), 0).error, 0);

  for (std::size_t i = 0; i < batches.size(); i += 2) ++batches[i];
  const double expected = 0.5 / std::sqrt(batches.size() - 1.0) / static_cast<double>(size);
  EXPECT_NEAR(estimate(one_bin(batches, size), 0).error / expected, 1, 1e-12);
}

TEST(Statistics, ASingleBatchHasNoErrorBar) {
  EXPECT_TRUE(std::isnan(estimate(one_bin({10}, 5), 0).error));
  EXPECT_TRUE(std::isnan(estimate(one_bin({}, 5, 9, 3), 0).error));
  EXPECT_EQ(estimate(one_bin({}, 5, 9, 3), 0).mean, 3);
}

TEST(Statistics, TheDigestSeesEveryQuantumButNotTheBatches) {
  EXPECT_EQ(digest(one_bin({10, 30}, 10, 20, 5)), digest(one_bin({60}, 25)));
  EXPECT_NE(digest(one_bin({61}, 25)), digest(one_bin({60}, 25)));

  Sums large{.closed = std::vector<Wide>(200'000), .open = std::vector<std::uint64_t>(200'000)};
  const std::string empty = digest(large);
  large.closed.back() = Wide{1} << 64;
  EXPECT_NE(digest(large), empty);
}

TEST(Statistics, OneLostQuantumBreaksTheEnergyBalance) {
  Sums sums{.closed = {90, 50, 0, 0, 0, 0, 0, 0, 0, 40}, .open = {9, 0, 1, 1, 1, 1, 1, 1, 1, 2}};
  EXPECT_NO_THROW(require_energy_balance(sums));
  --sums.open[9];
  EXPECT_THROW(require_energy_balance(sums), std::logic_error);
}

TEST(Statistics, OnlyBinsAboveHalfThePeakAreJudged) {
  EXPECT_DOUBLE_EQ(relative_error_near_peak({.mean = {10, 6, 4}, .error = {0.1, 0.42, 4}}), 0.05);
  EXPECT_TRUE(std::isnan(relative_error_near_peak({.mean = {0, 0}, .error = {0, 0}})));
}

}  // namespace
}  // namespace clatter
