// What can be said of a deck without a device.
#pragma once

#include "io/deck/deck.hpp"
#include "io/deck/description.hpp"

namespace clatter {

MemoryNeeds memory_needs(const Deck& deck);

/// Tells the observer what a run would before it starts.
void foresee(const Deck& deck, Observer& observer);

}  // namespace clatter
