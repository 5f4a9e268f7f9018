// What the command and Python both tell of a deck, before its run and after.
#pragma once

#include "io/deck/description.hpp"
#include "result/result.hpp"

namespace clatter {

MemoryNeeds memory_needs(const Deck& deck);

/// Gives the warnings and notes that a run would, without a device.
void foresee(const Deck& deck, Observer& observer);

/// Which way the axes point, if the deck has a patient.
void note_axes(const Deck& deck, Observer& observer);

/// Whether its `stop` was met.
void explain_end(const Deck& deck, const Result& result, Observer& observer);

}  // namespace clatter
