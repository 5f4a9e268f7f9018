// A small deck that tests change through overrides.
#pragma once

#include "common/refusal.hpp"
#include "common/small_deck.hpp"
#include "io/deck/deck.hpp"

namespace clatter::test {

using Overrides = std::vector<std::string>;

inline Deck deck_with(const Overrides& overrides) {
  return parse_deck(small_deck, "deck.yaml", overrides);
}

inline testing::AssertionResult refuses_deck(const Overrides& overrides, const std::string& words) {
  return refuses([&] { deck_with(overrides); }, words);
}

}  // namespace clatter::test
