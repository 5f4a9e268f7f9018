// Runs a deck from its first history to its result.
#pragma once

#include "deck/deck.hpp"
#include "device/device.hpp"
#include "results/result.hpp"
#include "support/progress.hpp"

namespace clatter {

/// Runs in this process, writes no file and catches no signal. Throws std::logic_error if the
/// energy balance does not close.
Result run_deck(const Deck& deck, Device& device, Progress& progress);

}  // namespace clatter
