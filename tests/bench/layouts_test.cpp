// Which configurations race, what they run, and what is made of their rates.
#include "bench/layouts.hpp"
#include "common/running.hpp"

#include <gmock/gmock.h>

#include "bench/census.hpp"
#include "bench/report.hpp"
#include "common/files.hpp"
#include "device/occupancy.hpp"
#include "engine/engine_choice.hpp"
#include "engine/run.hpp"
#include "model/engine_keys.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

Row raced_row(const char* layout, const char* schedule, const char* reduction, double rate) {
  return {{{"layout", layout},
           {"schedule", schedule},
           {"reduction", reduction},
           {"vector_width", 1.0},
           {"work_group_size", 64.0},
           {"math", "portable"},
           {"histories", 100.0},
           {"repeats", 5.0},
           {"histories_per_second", rate},
           {"histories_per_second_min", rate - 2},
           {"histories_per_second_max", rate + 2},
           {"digest", "one"},
           {"bytes_per_particle", 48.0}}};
}

TEST(LayoutsSummary, CallsADifferenceOnlyBeyondNoiseAndFailsOnTwoDigests) {
  Benchmark benchmark;
  benchmark.table = {raced_row("soa", "history", "tree", 400),
                     raced_row("aos", "history", "tree", 403),
                     raced_row("aos", "event", "tree", 100), raced_row("soa", "event", "tree", 122),
                     raced_row("soa", "history", "atomic", 50)};
  const std::string text = summary(benchmark);
  EXPECT_THAT(text, HasSubstr("aos against soa: cannot resolve under 2%"));
  EXPECT_THAT(text, HasSubstr("soa is 1.22x (1.18 to 1.27) as fast as aos"));
  EXPECT_THAT(text, HasSubstr("tree is 8.00x (7.65 to 8.38) as fast as atomic"));
  EXPECT_THAT(text, HasSubstr("None beats auto's choice"));
  EXPECT_THAT(text,
              testing::EndsWith("  The layout of float4 records (aos) ties with the layout of "
                                "scalar arrays (soa) (a ratio of 1.00 to 1.02 over the repeats) "
                                "under the history schedule.\n"
                                "  The history schedule wins, 4.03 times as fast as the event "
                                "schedule (3.93 to 4.13 over the repeats).\n"
                                "  The tree reduction wins, 8.00 times as fast as the atomic "
                                "reduction (7.65 to 8.38 over the repeats).\n"));
  EXPECT_EQ(failure(benchmark), "");
  benchmark.table[2].cells[11].second = "another";
  EXPECT_THAT(failure(benchmark), HasSubstr("2 different digests"));
  for (Row& row : benchmark.table) row.cells[5].second = "fast";
  EXPECT_EQ(failure(benchmark), "");
}

TEST(LayoutSweep, LeavesPinnedKeysAlone) {
  const DeviceInfo gpu{
      .kind = DeviceKind::gpu, .compute_units = 4, .max_work_group_size = 256, .atomics_64 = true};
  const auto count = [&](const LayoutSweep& sweep, const EngineSettings& pinned) {
    const auto all = configurations_of(sweep, gpu, pinned, resolve_engine(pinned, gpu));
    for (const EngineSettings& settings : all) {
      EXPECT_TRUE(!pinned.schedule || settings.schedule == pinned.schedule);
    }
    return all.size();
  };
  // Layouts by schedules, and 3 more reductions, 1 more width and 2 more sizes.
  EXPECT_EQ(count({}, {}), 6 + 3 + 1 + 2);
  EXPECT_EQ(count({}, {.schedule = Schedule::event, .reduction = Reduction::tree}), 2 + 1 + 2);
  EXPECT_EQ(count({.every_combination = true}, {.schedule = Schedule::event}), 2 * 4 * 2 * 3);
}

TEST(Race, IgnoresTheDecksOwnEngineAndRunsTheHistoriesOfARun) {
  const test::Scratch scratch;
  const auto path = scratch.write("deck.yaml", read_file(test::source_path("inputs/slabs.yaml")) +
                                                   "engine: {schedule: event, vector_width: 4}\n");
  RaceRules rules{.repeats = 3};
  const Deck deck = read_deck_to_race(path, {"histories=3000", "engine.reduction=tree"}, rules);
  EXPECT_EQ(engine_text(deck.settings.engine), "{reduction: tree}");

  Race race(deck, test::engine(), rules, nobody());

  Benchmark notes;
  const Rows rows = race.heat({deck.settings.engine,
                               {.particles_in_flight = 1000},
                               deck.settings.engine,
                               {.work_group_size = 1 << 20}},
                              notes);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(notes.unavailable.size(), 1);
  EXPECT_THAT(distinct(rows, "digest"),
              testing::ElementsAre(Cell(test::run_deck(deck).run.digest)));
  EXPECT_GT(rows[0].number("kernel_seconds_photon_history"), 0);
  EXPECT_TRUE(rows[0].has("seconds_repeat_3"));
}

// In vacuum a photon is born, flies out, and is seen no more.
TEST(Census, CountsTheBytesAndLanesOfAKnownPath) {
  const Deck deck = parse_deck(test::small_deck, "test.yaml",
                               {"geometry.fill=vacuum", "tallies.dose={score: energy}"});
  Race race(deck, test::engine(), {.repeats = 1, .histories = 200'000}, nobody());
  Benchmark notes;
  Rows rows =
      race.heat({{.layout = Layout::soa, .schedule = Schedule::group, .vector_width = 1}}, notes);
  add_census(rows, race, test::engine().device(), nobody());
  EXPECT_NEAR(rows[0].number("local_bytes_per_history"), 2 * rows[0].number("bytes_per_particle"),
              0.1);
  EXPECT_EQ(rows[0].number("queue_bytes_per_history"), 0);
  EXPECT_EQ(rows[0].number("local_additions_per_history"), 1);  // as it escapes
  EXPECT_EQ(rows[0].number("lanes_photon_flight"), 1);
  EXPECT_FALSE(rows[0].has("lanes_photon_compton"));
}

// The values are those of NVIDIA's calculator, cuda_occupancy.h.
TEST(Occupancy, IsLimitedByRegistersLocalMemoryOrGroups) {
  const DeviceInfo hopper{.compute_capability = 90};
  EXPECT_EQ(occupancy(hopper, {256, 32, 2048}), 1);
  EXPECT_EQ(occupancy(hopper, {256, 64, 2048}), 0.5);
  EXPECT_EQ(occupancy(hopper, {256, 65, 2048}), 0.375);
  EXPECT_EQ(occupancy(hopper, {128, 40, 40000}), 0.3125);
  EXPECT_EQ(occupancy(hopper, {32, 16, 0}), 0.5);
  EXPECT_FALSE(occupancy({}, {256, 64, 0}));
}

TEST(KernelReport, ReadsTheLogOfNvidiasAssembler) {
  const std::string log =
      "ptxas info    : Compiling entry function 'flight_2' for 'sm_90'\n"
      "ptxas info    : Function properties for flight_2\n"
      "    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
      "ptxas info    : Used 32 registers, used 1 barriers, 32 bytes smem\n"
      "ptxas info    : Compiling entry function 'flight' for 'sm_90'\n"
      "ptxas info    : Function properties for flight\n"
      "ptxas         .     56 bytes stack frame, 104 bytes spill stores, 96 bytes spill loads\n"
      "ptxas info    : Used 128 registers, used 1 barriers\n";
  EXPECT_EQ(register_use(log, "flight_2")->registers, 32);
  EXPECT_EQ(register_use(log, "flight")->registers, 128);
  EXPECT_EQ(register_use(log, "flight")->spilled_bytes, 104);
  EXPECT_FALSE(register_use(log, "birth"));
}

}  // namespace
}  // namespace clatter
