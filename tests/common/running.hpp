// Runs decks through the library.
#pragma once

#include <string>
#include <vector>

#include "common/small_deck.hpp"
#include "engine/engine.hpp"
#include "io/deck/resolved.hpp"

namespace clatter::test {

/// One for all tests, so that each program is built once.
inline const Engine& engine() {
  static const Engine* const only = new Engine();  // outlives the driver's own clean-up
  return *only;
}

inline Result run_deck(const Deck& deck, const Engine& on = engine()) {
  return with_deck(on.start(deck.problem, deck.settings).finish(), deck);
}

inline Result run_text(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return run_deck(parse_deck(text, "test.yaml", overrides));
}

}  // namespace clatter::test
