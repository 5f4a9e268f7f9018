#include "bench/tune.hpp"

#include <fmt/format.h>

#include "bench/layouts.hpp"
#include "cli/bench_command.hpp"
#include "cli/commands.hpp"
#include "engine/engine.hpp"
#include "engine/tuning.hpp"
#include "model/engine_keys.hpp"

namespace clatter::cli {
namespace {

class Tune : public Command {
  Description describe() override {
    return {"tune",
            "Find the fastest engine settings, and keep them for this device and kind of deck",
            {"clatter tune deck.yaml", "clatter tune deck.yaml --set engine.math=fast"},
            {deck_argument(&deck_), set_option(&overrides_), race_.repeats_option(),
             race_.seconds_option(), device_option(&device_)}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Reading the deck and its files", 0);
    RaceRules rules = race_.rules();
    const Deck deck = read_deck_to_race(deck_, overrides_, rules);
    report(deck, terminal);
    const Engine engine(device_choice(device_, deck.settings.engine.device));
    const std::filesystem::path file =
        tuning_file(engine.device().info(), deck.problem, deck.settings.engine);
    prepare_tuning_file(file);

    const Tuning tuning = tune(deck, engine, rules, terminal);
    if (!tuning.failure.empty()) {
      terminal.print(fmt::format("FAILED: {}. Nothing was kept.\n", tuning.failure));
      return 1;
    }
    terminal.print(fmt::format("{:.3g} histories/s on {}: {}\nengine: {}\n",
                               tuning.histories_per_second, engine.device().info().name,
                               tuning.gain > 1 ? fmt::format("{:.2f}x auto's choice", tuning.gain)
                                               : "nothing beat auto's choice beyond noise",
                               engine_text(tuning.settings)));
    store_tuning(file, tuning.settings);
    terminal.print(fmt::format(
        "Runs of this kind of deck use these for keys left on auto. To undo that, remove {}\n",
        file.string()));
    return 0;
  }

  std::string deck_, device_;
  std::vector<std::string> overrides_;
  RaceFlags race_;
};

}  // namespace

std::unique_ptr<Command> tune_command() { return std::make_unique<Tune>(); }

}  // namespace clatter::cli
