// `clatter tune`: a search for the fastest engine settings.
#pragma once

#include "bench/race.hpp"
#include "engine/engine.hpp"
#include "io/deck/deck.hpp"

namespace clatter {

struct Tuning {
  EngineSettings settings;
  double histories_per_second = 0;
  double gain = 1;      // over auto's choice
  std::string failure;  // as in app/bench/report.hpp
};

/// Starts from auto's choice and tries one key at a time, except those that the deck's `engine`
/// pins. A change is kept only when it wins beyond noise.
Tuning tune(const Deck& deck, const Engine& engine, const RaceRules& rules, Observer& observer);

}  // namespace clatter
