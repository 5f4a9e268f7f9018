#include <fmt/core.h>

#include "cli/commands.hpp"
#include "deck/description.hpp"
#include "deck/resolved.hpp"
#include "support/progress.hpp"
#include "transport/memory.hpp"

namespace clatter::cli {
namespace {

class Check : public Command {
  Description describe() override {
    return {"check",
            "Read a deck and its files, and print what a run would do",
            {"clatter check deck.yaml", "clatter check deck.yaml --set source.energy=80keV"},
            {deck_argument(&deck_), set_option(&overrides_)}};
  }

  int run() override {
    const Deck deck = read_deck(deck_, overrides_);
    fmt::print("{}\n{}", resolved_deck(deck, deck.histories, deck.batch_size),
               describe_deck(deck, device_bytes(deck.problem)));
    std::fflush(stdout);  // warnings come last, where they are seen
    Progress progress;
    for (const std::string& note : deck.notes) progress.note(note);
    for (const std::string& warning : deck.warnings) progress.warn(warning);
    return 0;
  }

  std::string deck_;
  std::vector<std::string> overrides_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace clatter::cli
