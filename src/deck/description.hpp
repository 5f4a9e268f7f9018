// What `check` says about a deck besides the deck itself.
#pragma once

#include <cstddef>
#include <string>

#include "deck/deck.hpp"

namespace clatter {

/// The grid, the masses of the regions, the sources' energies, the tallies and the run, as lines of
/// YAML comments. `device_bytes` is the memory that voxels and tallies need.
std::string describe_deck(const Deck& deck, std::size_t device_bytes);

}  // namespace clatter
