#include "engine/rounds.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

namespace clatter {
namespace {

std::vector<Pace> paces_of(const std::vector<double>& rates) {
  std::vector<Pace> paces(rates.size());
  for (std::size_t i = 0; i < rates.size(); ++i) {
    paces[i].record(static_cast<std::uint64_t>(rates[i] / 100), 0.01);
  }
  return paces;
}

/// The calls that a device needs for one batch, when each costs `overhead` on top of its histories.
std::vector<double> call_seconds(double rate, double overhead, std::uint64_t histories) {
  Pace pace;
  std::vector<double> calls;
  while (histories > 0) {
    const std::uint64_t piece = first_piece(histories, pace.call_size());
    calls.push_back(overhead + static_cast<double>(piece) / rate);
    pace.record(piece, calls.back());
    histories -= piece;
  }
  return calls;
}

TEST(Rounds, CallsReachTheirSizeAtOnceAndStayShort) {
  EXPECT_LE(call_seconds(5e9, 1e-3, 300'000'000).size(), 4U);
  const std::vector<double> slow = call_seconds(1e5, 1e-3, 1'000'000);
  EXPECT_LT(slow.size(), 40U);
  EXPECT_THAT(slow, testing::Each(testing::Le(0.301)));
}

TEST(Rounds, ASlowTailDoesNotShrinkTheCallsToNothing) {
  const std::vector<double> calls = call_seconds(1e6, 0.4, 100'000'000);
  EXPECT_LT(std::accumulate(calls.begin(), calls.end(), 0.0), 200);
}

TEST(Rounds, FasterRanksTakeMoreOfALongBatch) {
  const Round round = plan_round(paces_of({1e6, 3e6}), {0, 1'200'000'000, 120'000'000, 5, 0.01});
  EXPECT_EQ(round.kind, Round::Kind::shared_batch);
  EXPECT_NEAR(round.histories[0], 300'000, 3000);
  EXPECT_NEAR(round.histories[1], 900'000, 9000);
}

TEST(Rounds, ShortBatchesAreDealtWhole) {
  const Round round = plan_round(paces_of({1e6, 3e6}), {0, 8'000'000, 1'000'000, 5, 0.01});
  EXPECT_EQ(round.kind, Round::Kind::whole_batches);
  EXPECT_THAT(round.histories, testing::ElementsAre(2'000'000, 6'000'000));
}

TEST(Rounds, AThousandGpusAreKeptBusy) {
  std::mt19937 random(1);
  std::vector<double> rates(1000);
  for (double& rate : rates) rate = 4.75e9 + 0.5e9 * (random() / 0x1p32);
  const Round round = plan_round(paces_of(rates), {0, 1'000'000'000'000'000, 1 << 30, 5, 0.1});
  double longest = 0;
  for (std::size_t i = 0; i < rates.size(); ++i) {
    longest = std::max(longest, static_cast<double>(round.histories[i]) / rates[i]);
  }
  const double histories = std::accumulate(round.histories.begin(), round.histories.end(), 0.0);
  EXPECT_GT(histories / longest, 0.97 * std::accumulate(rates.begin(), rates.end(), 0.0));
}

TEST(Rounds, EveryRoundAdvancesAndRespectsTheEndsOfBatches) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<double> rates(1 + random() % 5);
    for (double& rate : rates) rate = std::pow(10, 3 + random() % 7);
    const std::uint64_t batch_size = 1 + random() % (trial % 2 ? 10 : 100'000);
    RoundLimits limits{0, 1 + random() % (20 * batch_size), batch_size, 5, 0.1 * (random() % 3)};
    while (limits.done < limits.end) {
      const Round round = plan_round(paces_of(rates), limits);
      const std::uint64_t end =
          std::accumulate(round.histories.begin(), round.histories.end(), limits.done);
      ASSERT_GT(end, limits.done);
      ASSERT_LE(end, limits.end);
      if (round.kind == Round::Kind::shared_batch) {
        ASSERT_EQ((end - 1) / batch_size, limits.done / batch_size);
      } else if (rates.size() == 1) {
        ASSERT_EQ(end % batch_size, 0U);
      } else {
        ASSERT_EQ(limits.done % batch_size, 0U);
        for (const std::uint64_t share : round.histories) ASSERT_EQ(share % batch_size, 0U);
      }
      limits.done = end;
    }
  }
}

}  // namespace
}  // namespace clatter
