// What `check` says about a deck besides the deck itself.
#pragma once

#include <cstddef>
#include <string>

#include "io/deck/deck.hpp"

namespace clatter {

/// Of voxels, sources and tallies.
struct MemoryNeeds {
  std::uint64_t device_bytes = 0;
  std::uint64_t host_bytes = 0;
};

/// The grid, the masses of the regions, the sources' energies, the tallies and the run, as lines of
/// YAML comments.
std::string describe_deck(const Deck& deck, const MemoryNeeds& memory);

}  // namespace clatter
