#include "bench/layouts.hpp"
#include "cli/bench_command.hpp"
#include "cli/commands.hpp"
#include "engine/engine.hpp"

namespace clatter::cli {
namespace {

class BenchLayouts : public BenchCommand {
  Description describe() override {
    return {
        "bench layouts",
        "Time layouts, schedules, reductions, vector widths and work-group sizes on a deck",
        {"clatter bench layouts deck.yaml -o layouts.h5",
         "clatter bench layouts deck.yaml --set engine.schedule=event --work-group-sizes 64,256"},
        with_common_options(
            {deck_argument(&deck_),
             set_option(&overrides_),
             {"--reductions", &reductions_, "tree, subgroup, builtin, atomic", "LIST"},
             {"--widths", &widths_, "Particles a work-item: 1, 4, 8, 16", "LIST"},
             {"--work-group-sizes", &sizes_, "Such as 64,128,256", "LIST"},
             {"--full", &full_, "Every combination, and not one choice at a time", ""},
             {"--rates-only", &rates_only_,
              "Count no bytes or lanes, and try no other sizes of bank", ""},
             race_.repeats_option(),
             race_.seconds_option()})};
  }

  Benchmark measure(Observer& observer, const Interim& interim) override {
    const LayoutSweep sweep{choice_list<Reduction>("--reductions", reductions_), packet_widths(),
                            count_list("--work-group-sizes", sizes_), full_, rates_only_};
    RaceRules rules = race_.rules();
    const Deck deck = read_deck_to_race(deck_, overrides_, rules);
    report(deck, observer);
    const Engine engine(device_choice(device_, deck.settings.engine.device));
    return bench_layouts(deck, engine, sweep, rules, observer, interim);
  }

  [[nodiscard]] std::vector<std::size_t> packet_widths() const {
    std::vector<std::size_t> widths = word_list("--widths", widths_, {"1", "4", "8", "16"});
    for (std::size_t& place : widths) place = std::array{1, 4, 8, 16}[place];
    return widths;
  }

  std::string deck_, reductions_, widths_, sizes_;
  std::vector<std::string> overrides_;
  bool full_ = false;
  bool rates_only_ = false;
  RaceFlags race_;
};

}  // namespace

std::unique_ptr<Command> bench_layouts_command() { return std::make_unique<BenchLayouts>(); }

}  // namespace clatter::cli
