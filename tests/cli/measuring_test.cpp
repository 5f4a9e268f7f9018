// The measuring commands and `plot`, as a user runs them.
#include <gmock/gmock.h>

#include "common/files.hpp"
#include "engine/engine_choice.hpp"
#include "model/engine_keys.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

class Measuring : public testing::Test {
 protected:
  Measuring() { copy_file(test::source_path("inputs/slabs.yaml"), scratch / "deck.yaml"); }

  /// Leaves only the number of particles in flight to vary, which needs no further compilation.
  static std::string one_program() {
    EngineSettings pinned = resolve_engine({}, matching_devices(device_choice({})).front());
    pinned.particles_in_flight.reset();
    return " --set 'engine=" + engine_text(pinned) + "' --set histories=3000 --repeats 3";
  }

  test::Scratch scratch;
};

TEST_F(Measuring, ABenchmarkIsShownAndDrawnAgainFromItsFile) {
  // The census compiles a program of its own, and a scalar one takes half the time.
  const auto bench = scratch.shell("clatter bench layouts deck.yaml -o b.h5" + one_program() +
                                   " --set engine.vector_width=1");
  ASSERT_EQ(bench.status, 0) << bench.err;
  EXPECT_EQ(scratch.shell("clatter show b.h5").out, bench.out);
  EXPECT_EQ(scratch.shell("clatter plot b.h5 deck.yaml -o b.svg").status, 0);
  EXPECT_THAT(read_file(scratch / "b.svg"), testing::HasSubstr(", history"));
}

TEST_F(Measuring, ThePublishedBenchmarksStillDraw) {
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_path("outputs/benchmarks"))) {
    if (file.path().extension() != ".h5") continue;
    copy_file(file, scratch / "b.h5", std::filesystem::copy_options::overwrite_existing);
    EXPECT_EQ(scratch.shell("clatter show b.h5 && clatter plot b.h5 -o b.svg").status, 0) << file;
  }
}

TEST_F(Measuring, RunsUseTunedSettingsAndSaySo) {
  const std::string run = "clatter run deck.yaml --force --set histories=100";
  const std::string own_cache =
      "export POCL_CACHE_DIR=${XDG_CACHE_HOME:-$PWD}/pocl/kcache XDG_CACHE_HOME=$PWD/cache; ";
  const auto tuned =
      scratch.shell(own_cache + "clatter tune deck.yaml" + one_program() + " && " + run);
  ASSERT_EQ(tuned.status, 0) << tuned.err;
  EXPECT_THAT(tuned.err, testing::HasSubstr("Using tuned settings"));
  const auto damaged = scratch.shell(own_cache + "truncate -s 20 cache/clatter/tuning/* && " + run);
  EXPECT_EQ(damaged.status, 0);
  EXPECT_THAT(damaged.err, testing::Not(testing::HasSubstr("tuned")));
}

TEST_F(Measuring, KernelsWritesSourcesThatNeedNoOtherFile) {
  const auto report = scratch.shell("clatter kernels deck.yaml --work-group-sizes 1 --write out");
  EXPECT_THAT(report.out, testing::HasSubstr("photon_history"));
  EXPECT_THAT(read_file(scratch / "out/photon-1.cl"), testing::Not(testing::HasSubstr("#include")));
  EXPECT_THAT(read_file(scratch / "out/photon-1.options"),
              testing::HasSubstr("-DWORK_GROUP_SIZE=1 "));
}

TEST_F(Measuring, BadFlagsAreRefusedBeforeAnyWork) {
  for (const auto& [command, cause] : {std::pair{"bench reduce --widths 3", "1, 2, 4, 8 or 16"},
                                       {"bench reduce --loops strded", "strided"},
                                       {"bench reduce --lengths 1.5", "whole number"},
                                       {"bench pi --steps 0", "whole number"},
                                       {"bench pi -o deck.yaml", "deck.yaml"},
                                       {"bench layouts deck.yaml --widths 2", "16"},
                                       {"tune deck.yaml --seconds 0", "--seconds"},
                                       {"plot deck.yaml -o a.jpg", ".png or .svg"},
                                       {"plot absent.h5 -o a.png", "absent.h5"},
                                       {"plot deck.yaml -o a.png --at z=99", "outside"}}) {
    const auto refused = scratch.shell(std::string("clatter ") + command);
    EXPECT_EQ(refused.status, 2) << command;
    EXPECT_THAT(refused.err, testing::HasSubstr(cause)) << command;
  }
  const auto bare =
      scratch.shell("c=$(command -v clatter); PATH=/absent $c plot deck.yaml -o a.png");
  EXPECT_EQ(bare.status, 3);
  EXPECT_THAT(bare.err, testing::HasSubstr("install"));
}

}  // namespace
}  // namespace clatter
