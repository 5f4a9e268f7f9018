#include <fmt/format.h>

#include "cli/commands.hpp"
#include "engine/memory.hpp"
#include "io/deck/description.hpp"
#include "io/deck/resolved.hpp"
#include "jobs/run/inspect.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter::cli {
namespace {

class Check : public Command {
  Description describe() override {
    return {"check",
            "Read a deck and its files, and print what a run would do",
            {"clatter check deck.yaml", "clatter check deck.yaml --set source.energy=80keV"},
            {deck_argument(&deck_), set_option(&overrides_)}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Reading the deck and its files", 0);
    const Deck deck = read_deck(deck_, overrides_);
    terminal.print(
        resolved_deck(deck, deck.settings.histories,
                      deck.settings.batch_size.value_or(deck.settings.usual_batch_size())) +
        '\n' + describe_deck(deck, memory_needs(deck)));
    foresee(deck, terminal);  // warnings come last, where they are seen
    return 0;
  }

  std::string deck_;
  std::vector<std::string> overrides_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace clatter::cli
