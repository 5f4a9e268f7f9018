#include "engine/run.hpp"
#include "common/running.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "common/small_deck.hpp"
#include "io/deck/deck.hpp"
#include "result/analysis/comparison.hpp"
#include "result/analysis/reference_dose.hpp"
#include "result/statistics.hpp"

namespace clatter {
namespace {

class Runs : public testing::Test {
 protected:
  static Deck deck(const std::vector<std::string>& overrides) {
    return parse_deck(test::small_deck, "small.yaml", overrides);
  }
  static Result result_of(const std::vector<std::string>& overrides) {
    return test::run_deck(deck(overrides));
  }

  /// Runs to the end, from the checkpoint if there is one, and leaves a new one in its place.
  static Result continued(const Deck& whole, std::optional<Result>& checkpoint) {
    checkpoint = test::engine()
                     .start(whole.problem, whole.settings,
                            {.checkpoint = checkpoint ? &*checkpoint : nullptr})
                     .finish();
    return *checkpoint;
  }
};

TEST_F(Runs, SeedsScatterAsTheirErrorBarsSay) {
  constexpr int seeds = 24;
  std::vector<Result> runs;
  Deck seeded = deck({"histories=50000"});  // 16 batches and a short one
  for (int seed = 0; seed < seeds; ++seed) {
    seeded.settings.seed = seed;
    runs.push_back(test::run_deck(seeded));
  }

  // The variance over the seeds, against the mean variance that the runs claim.
  const auto variance_ratio = [&](const auto& estimate_of) {
    double mean = 0;
    double claimed = 0;
    double seen = 0;
    for (const Result& run : runs) mean += estimate_of(run).mean / seeds;
    for (const Result& run : runs) {
      claimed += std::pow(estimate_of(run).error, 2) / seeds;
      seen += std::pow(estimate_of(run).mean - mean, 2) / (seeds - 1);
    }
    return seen / claimed;
  };
  const std::size_t bins = runs[0].tallies[0].mean.size();
  double ratio = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    ratio += variance_ratio([&](const Result& result) {
      return Estimate{result.tallies[0].mean[bin], result.tallies[0].error[bin]};
    });
  }
  EXPECT_NEAR(ratio / bins, 1, 4 * std::sqrt(2.0 / (seeds - 1) / bins));
  // The 0.01% and 99.99% points of chi-square with 23 degrees of freedom, over 23.
  EXPECT_THAT(variance_ratio([](const Result& result) { return result.totals[1].at(0); }),
              testing::AllOf(testing::Gt(0.24), testing::Lt(2.49)));

  for (int a = 0; a < seeds; ++a) {
    for (int b = 0; b < a; ++b) {
      const StatisticalComparison comparison = compare_by_statistics(runs[a], runs[b], "");
      EXPECT_NE(comparison.agreement, Agreement::different) << comparison.report;
    }
  }
}

TEST_F(Runs, TheBatchSizeChangesNoMean) {
  const Result one = result_of({"batch_size=100000"});
  const Result many = result_of({"batch_size=777"});
  EXPECT_EQ(one.run.digest, many.run.digest);
  EXPECT_EQ(many.run.batches, 129U);
  EXPECT_TRUE(std::isnan(one.totals[1].error[0]));
}

TEST_F(Runs, TheStoredDeckGivesTheResultAgain) {
  const Result first = result_of({"seed=18446744073709551615"});
  const Result again = test::run_text(first.deck);
  EXPECT_EQ(again.run.digest, first.run.digest);
  EXPECT_EQ(again.tallies[0].error, first.tallies[0].error);
}

TEST_F(Runs, ATargetErrorEndsARunAtOneHistoryHoweverItIsCut) {
  const std::string stop = "stop={relative_error: 2%}";
  const Result whole = result_of({stop, "histories=1e9"});
  EXPECT_THAT(relative_error_near_peak(whole.tallies[0]),
              testing::AllOf(testing::Le(0.02), testing::Gt(0.017)));
  EXPECT_TRUE(whole.run.complete);

  std::optional<Result> checkpoint;
  continued(deck({stop, "histories=100001"}), checkpoint);
  ASSERT_LT(checkpoint->run.histories, whole.run.histories);
  for (int again = 0; again < 2; ++again) {
    const Result resumed = continued(deck({stop, "histories=1e9"}), checkpoint);
    EXPECT_EQ(resumed.run.histories, whole.run.histories);
    EXPECT_EQ(resumed.tallies[0].error, whole.tallies[0].error);
  }
}

TEST_F(Runs, AirAroundAPhantomDoesNotKeepItFromItsTarget) {
  const auto histories_in = [](const std::string& fill) {
    const std::string axis = "{from: -10, to: 10, bins: 20}";
    return result_of(
               {fmt::format("geometry={{grid: {{x: {0}, y: {0}, z: {0}}}, fill: {1}, shapes: "
                            "[{{type: sphere, center: [0, 0, 0], radius: 8, material: water}}]}}",
                            axis, fill),
                "source.position=[0, 0, -20]", "source.size=[20, 20]", "histories=2e7",
                "batch_size=null", "stop.relative_error=5%"})
        .run.histories;
  };
  EXPECT_NEAR(1.0 * histories_in("air") / histories_in("vacuum"), 1, 0.2);
}

TEST_F(Runs, ARunThatStopsOnTimeHasErrorBars) {
  result_of({});  // compiles the kernels
  const Result result = result_of({"stop={time: 0.3 s}", "histories=1e12", "batch_size=null"});
  EXPECT_GE(result.run.batches, 2U);
  EXPECT_GT(result.totals[1].error[0], 0);
}

TEST_F(Runs, ASceneGivesEachRunTheDigestOfItsOwnDeck) {
  const Deck first = deck({"physics=null", "geometry.surround=air", "histories=5000"});
  Scene scene = test::engine().load(first.problem.geometry, first.problem.physics);
  for (const char* change : {"seed=2", "source.energy=6 MeV", "source.position=[1, 0, -30]",
                             "tallies={k: {score: kerma}}", "seed=1"}) {
    const Deck next = changed_deck(first, parse_overrides({change}));
    const Result result = with_deck(
        scene.start(next.problem.sources, next.problem.tallies, next.settings).finish(), next);
    EXPECT_EQ(result.run.digest, test::run_text(result.deck).run.digest) << change;
  }
}

TEST_F(Runs, AnEmptyTallyNeverConverges) {
  const Result missed = result_of({"stop={relative_error: 50%}", "source.direction=[0, 0, -1]"});
  EXPECT_EQ(missed.run.histories, 100000U);
}

TEST_F(Runs, ALooseTargetStillWaitsForEnoughBatches) {
  EXPECT_EQ(result_of({"stop={relative_error: 90%}"}).run.batches, 16U);
}

TEST_F(Runs, ATimeLimitEndsARunThatWouldTakeYears) {
  const Result result = result_of({"stop={time: 0.1 s}", "histories=1e15"});
  EXPECT_GE(result.run.transport_seconds, 0.1);
  EXPECT_TRUE(result.run.complete);
}

}  // namespace
}  // namespace clatter
