// The benchmarks of the building blocks: that they do the work that they claim to time.
#include <gmock/gmock.h>

#include <numbers>

#include "app/bench/benchmark_file.hpp"
#include "app/bench/local_memory.hpp"
#include "app/bench/pi.hpp"
#include "app/bench/reduce.hpp"
#include "app/bench/report.hpp"
#include "app/bench/timing.hpp"
#include "common/files.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

TEST(Spread, IsTheLeastTheMedianAndTheMost) {
  const Spread spread = spread_of({4, 1, 9, 2});
  EXPECT_EQ(spread.least, 1);
  EXPECT_EQ(spread.median, 3);
  EXPECT_EQ(spread.most, 9);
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
  const Benchmark benchmark = bench_pi(device, {101, {SumType::float64}, {1, 8}}, nobody());
  ASSERT_EQ(benchmark.table.size(), 2);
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
