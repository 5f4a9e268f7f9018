// The benchmarks of the building blocks: that they do the work that they claim to time.
#include <gmock/gmock.h>

#include <numbers>
#include <numeric>
#include <random>

#include "bench/benchmark_csv.hpp"
#include "bench/benchmark_file.hpp"
#include "bench/local_memory.hpp"
#include "bench/pi.hpp"
#include "bench/reduce.hpp"
#include "bench/repeats.hpp"
#include "bench/report.hpp"
#include "common/files.hpp"
#include "support/errors.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

TEST(Spread, IsTheLeastTheMedianAndTheMost) {
  const Spread spread = spread_of({4, 1, 9, 2});
  EXPECT_EQ(spread.least, 1);
  EXPECT_EQ(spread.median, 3);
  EXPECT_EQ(spread.most, 9);
}

// The ranks are those of the tables for the sign test.
TEST(MedianInterval, LiesBetweenTheTabulatedOrderStatistics) {
  for (const auto& [count, rank] :
       {std::pair{1, 1}, {6, 1}, {8, 1}, {9, 2}, {12, 3}, {20, 6}, {100, 40}}) {
    std::vector<double> samples(count);
    std::iota(samples.rbegin(), samples.rend(), 1);
    EXPECT_EQ(median_interval(samples).least, rank);
    EXPECT_EQ(median_interval(samples).most, count + 1 - rank);
  }
}

TEST(Speedup, SeldomFindsADifferenceInNoiseAndSeesOneThroughDrift) {
  std::mt19937_64 random(1);
  const auto uniform = [&] { return 0x1p-64 * static_cast<double>(random()); };
  const auto findings = [&](double true_ratio) {
    int found = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      std::array<std::vector<double>, 2> seconds;
      for (int repeat = 0; repeat < 9; ++repeat) {
        const double drift = 1 + uniform();
        seconds[0].push_back(drift * (1 + 0.2 * uniform()));
        seconds[1].push_back(drift * (1 + 0.2 * uniform()) * true_ratio);
      }
      std::array<Row, 2> rows;
      for (int i = 0; i < 2; ++i) add_repeats(rows[i], seconds[i]);
      found += Speedup(rows[0], rows[1]).is_resolved() ? 1 : 0;
    }
    return found;
  };
  EXPECT_LT(findings(1), 60);
  EXPECT_EQ(findings(1.25), 1000);
}

TEST(ChoiceSurvey, ChangesOneChoiceAtATime) {
  const ColumnNames axes{"reduction_loop", "elements_per_item", "reduction", "work_group_size",
                         "vector_width"};
  std::mt19937 random(1);
  Rows table;
  for (unsigned bits = 0; bits < 32; ++bits) {
    Row& row =
        table.emplace_back(Row{{{"n", 1.0}, {"type", "float"}, {"seconds", 1.0 + random() % 100}}});
    for (std::size_t i = 0; i < axes.size(); ++i)
      row.cells.emplace_back(axes[i], 1.0 + (bits >> i & 1));
  }
  const ChoiceSurvey survey = survey_choices(table);
  for (const auto& [column, label, rows] : survey.choices) {
    ASSERT_EQ(rows.size(), 2);
    for (const std::string& axis : axes)
      EXPECT_EQ(distinct(rows, axis).size(), axis == column ? 2 : 1);
  }
}

TEST(BenchmarkCsv, KeepsTextAsText) {
  Benchmark benchmark;
  benchmark.device = "A \"fast\", new card";
  benchmark.table = {{{{"layout", "aos"}, {"n", std::uint64_t{3}}, {"seconds", 0.25}}}};
  EXPECT_EQ(benchmark_csv(benchmark, "table"),
            "device,layout,n,seconds\n\"A \"\"fast\"\", new card\",aos,3,0.25\n");
  EXPECT_THROW(benchmark_csv(benchmark, "segments"), InputError);
}

TEST(ReduceSweep, CrossesListedAxesAndVariesTheOthersOneAtATime) {
  const DeviceInfo gpu{.kind = DeviceKind::gpu, .max_work_group_size = 1024};
  // The usual one, 2 more types, 3 more combines, 5 more sizes and 4 more widths, by 3 loops.
  EXPECT_EQ(variants_of({}, gpu, 32).size(), 15 * 3);
  EXPECT_EQ(variants_of({.work_group_sizes = {48, 96}}, gpu, 32).size(), 2 * 10 * 3);
  EXPECT_EQ(variants_of({.every_combination = true}, gpu, 32).size(), 3 * 4 * 6 * 5 * 3);
}

TEST(BenchReduce, SumsExactlyAndKeepsItsTablesInAFile) {
  const Device device;
  Benchmark benchmark = bench_reduce(device,
                                     {.lengths = {0, 10007},
                                      .elements_per_item = {10},
                                      .types = {SumType::uint64},
                                      .reductions = {Reduction::tree},
                                      .loops = {ReductionLoop::chunked},
                                      .work_group_sizes = {1, 1 << 20},
                                      .vector_widths = {1},
                                      .segments = 5},
                                     nobody());
  ASSERT_EQ(benchmark.table.size(), 2);
  const Row& row = benchmark.table.back();
  EXPECT_EQ(row.number("relative_error"), 0);
  EXPECT_DOUBLE_EQ(row.number("gigabytes_per_second") * row.number("seconds"), 8e-9 * 10007);
  EXPECT_EQ(distinct(benchmark.segments, "method").size(), 2);
  EXPECT_THAT(benchmark.unavailable, testing::ElementsAre(HasSubstr("not 1048576")));
  EXPECT_EQ(failure(benchmark), "");

  const test::Scratch scratch;
  write_benchmark(scratch / "b.h5", benchmark);
  EXPECT_EQ(read_benchmark(scratch / "b.h5"), benchmark);

  benchmark.segments = {{{{"type", "uint64"}, {"relative_error", 1e-15}}}};
  EXPECT_THAT(failure(benchmark), HasSubstr("must be exact"));
}

TEST(BenchPi, ErrsAsTheMidpointRuleDoes) {
  const Device device;
  constexpr double steps = 101;
  const Benchmark benchmark = bench_pi(device,
                                       {101,
                                        {SumType::float64},
                                        {8},
                                        {Tail::scalar, Tail::masked},
                                        {LaneSum::after, LaneSum::inside}},
                                       nobody());
  ASSERT_EQ(benchmark.table.size(), 4);
  for (const Row& row : benchmark.table) {
    // Euler-Maclaurin: the rule is high by (f'(0) - f'(1)) h^2 / 24.
    EXPECT_NEAR(row.number("value"), std::numbers::pi + 1 / (12 * steps * steps), 1e-13);
  }
  EXPECT_THAT(summary(benchmark), HasSubstr("the device prefers"));
}

TEST(BenchLocalMemory, ReadsTheSameValuesInEachLayout) {
  const Benchmark benchmark = bench_local_memory(Device());
  EXPECT_EQ(rows_where(benchmark.table, "relative_error", 0.0).size(), 5);
}

}  // namespace
}  // namespace clatter
