#include "result/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include "result/analysis/reference_dose.hpp"

namespace clatter {
namespace {

struct OneBin {
  Batching batching;
  BinSums sums;
};

OneBin one_bin(const std::vector<std::uint64_t>& batches, std::uint64_t batch_size,
               std::uint64_t open = 0, std::uint64_t in_open = 0) {
  OneBin bin{{batches.size() * batch_size + in_open, batch_size}, {.open = open}};
  for (const Wide batch : batches) {
    bin.sums.closed += batch;
    bin.sums.squares += batch * batch;
  }
  return bin;
}

Estimate estimate_of(const OneBin& bin) { return estimate(bin.batching, bin.sums); }

std::string digest_of(const std::vector<Wide>& closed, const std::vector<std::uint64_t>& open) {
  Digest digest(closed.size());
  for (std::size_t first = 0; first < closed.size(); first += PackedIntegers::piece) {
    const std::size_t count = std::min(PackedIntegers::piece, closed.size() - first);
    const std::span part(&closed[first], count);
    digest.add({first, part, part, {&open[first], count}});
  }
  return digest.hex();
}

TEST(Statistics, EqualBatchesGiveTheTextbookError) {
  const auto [mean, error] = estimate_of(one_bin({10, 20, 40, 31}, 10));
  EXPECT_DOUBLE_EQ(mean, 2.525);
  const double squares = 1.525 * 1.525 + 0.525 * 0.525 + 1.475 * 1.475 + 0.575 * 0.575;
  EXPECT_NEAR(error, std::sqrt(squares / 3 / 4), 1e-14);
}

TEST(Statistics, AShortLastBatchCountsByItsHistories) {
  const OneBin sums = one_bin({10, 30}, 10, 20, 5);
  const auto [mean, error] = estimate_of(sums);
  EXPECT_EQ(sums.batching.batches(), 3U);
  EXPECT_DOUBLE_EQ(mean, 2.4);
  EXPECT_NEAR(error, std::sqrt((10 * 1.4 * 1.4 + 10 * 0.6 * 0.6 + 5 * 1.6 * 1.6) / 2 / 25), 1e-14);
}

TEST(Statistics, ASpreadOfOneQuantumSurvivesTheLargestSums) {
  const std::uint64_t size = std::uint64_t{1} << 30;
  const std::uint64_t typical = (std::uint64_t{1} << 54) + size;
  std::vector<std::uint64_t> batches(900'000, typical);
  EXPECT_EQ(estimate_of(one_bin(batches, size, 7 * (typical / size), 7)).error, 0);

  for (std::size_t i = 0; i < batches.size(); i += 2) ++batches[i];
  const double expected = 0.5 / std::sqrt(batches.size() - 1.0) / static_cast<double>(size);
  EXPECT_NEAR(estimate_of(one_bin(batches, size)).error / expected, 1, 1e-12);
}

TEST(Statistics, ASingleBatchHasNoErrorBar) {
  EXPECT_TRUE(std::isnan(estimate_of(one_bin({10}, 5)).error));
  EXPECT_TRUE(std::isnan(estimate_of(one_bin({}, 5, 9, 3)).error));
  EXPECT_EQ(estimate_of(one_bin({}, 5, 9, 3)).mean, 3);
}

TEST(Statistics, TheDigestSeesEveryQuantumButNotTheBatches) {
  EXPECT_EQ(digest_of({40}, {20}), digest_of({60}, {0}));
  EXPECT_NE(digest_of({61}, {0}), digest_of({60}, {0}));

  std::vector<Wide> large(200'000);
  const std::vector<std::uint64_t> open(large.size());
  const std::string empty = digest_of(large, open);
  large.back() = Wide{1} << 64;
  EXPECT_NE(digest_of(large, open), empty);
}

TEST(Statistics, OneLostQuantumBreaksTheEnergyBalance) {
  const std::vector<Wide> closed{90, 50, 0, 0, 0, 0, 0, 0, 0, 40};
  std::vector<std::uint64_t> open{9, 0, 1, 1, 1, 1, 1, 1, 1, 2};
  EXPECT_NO_THROW(require_energy_balance({0, closed, closed, open}));
  --open[9];
  EXPECT_THROW(require_energy_balance({0, closed, closed, open}), std::logic_error);
}

}  // namespace
}  // namespace clatter
