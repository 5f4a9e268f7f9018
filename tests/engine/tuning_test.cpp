// The store of tuned settings.
#include "engine/tuning.hpp"

#include <gtest/gtest.h>

#include "common/files.hpp"
#include "io/deck/deck.hpp"
#include "model/engine_keys.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

EngineSettings some_tuning() {
  return {"", Layout::soa, Schedule::event, Reduction::tree, ReductionLoop::none, 128, 4};
}

TEST(Tuning, IsReadBackUnlessAnyByteIsDamaged) {
  const test::Scratch scratch;
  EXPECT_FALSE(load_tuning(scratch / "t"));
  store_tuning(scratch / "t", some_tuning());
  EXPECT_EQ(engine_text(load_tuning(scratch / "t").value()), engine_text(some_tuning()));
  const std::string whole = read_file(scratch / "t");
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 1;
    EXPECT_FALSE(load_tuning(scratch.write("changed", changed))) << i;
    EXPECT_FALSE(load_tuning(scratch.write("cut", whole.substr(0, i)))) << i;
  }
}

TEST(Tuning, FillsOnlyWhatIsLeftOnAuto) {
  const EngineSettings filled = with_tuning({.work_group_size = 32}, some_tuning());
  EXPECT_EQ(filled.work_group_size, 32);
  EXPECT_EQ(filled.schedule, Schedule::event);
  EXPECT_EQ(engine_text(with_tuning({.schedule = Schedule::history}, some_tuning())),
            "{schedule: history}");
}

TEST(Tuning, IsKeptByDeviceAndKindOfDeck) {
  const auto file = [](const std::string& device, const std::vector<std::string>& overrides) {
    const Deck deck = read_deck(test::source_path("inputs/slabs.yaml"), overrides);
    return tuning_file(
        {.name = device, .compute_units = 1, .max_work_group_size = 64, .atomics_64 = true},
        deck.problem, deck.settings.engine);
  };
  const std::filesystem::path usual = file("A", {});
  EXPECT_EQ(
      file("A", {"seed=5", "source.energy=80 keV", "geometry.fill=air", "engine.schedule=history"}),
      usual);
  EXPECT_NE(file("B", {}), usual);
  for (const char* change :
       {"source.energy=6 MeV", "engine.math=fast", "engine.schedule=event", "tallies.dose=null"}) {
    EXPECT_NE(file("A", {change}), usual) << change;
  }
}

}  // namespace
}  // namespace clatter
