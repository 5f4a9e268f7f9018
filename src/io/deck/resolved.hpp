// The resolved deck: defaults filled in, one unit for each quantity, and absolute paths. A result
// keeps it with only the files' own names.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/deck/deck.hpp"
#include "result/result.hpp"

namespace clatter {

/// YAML text with no output, device or stop. Running it gives the bits that `deck` gave after
/// `histories` histories in batches of `batch_size`.
std::string resolved_deck(const Deck& deck, std::uint64_t histories, std::uint64_t batch_size);

/// A run's result, with the title, the resolved text and the files of the deck that it came from.
Result with_deck(Result result, const Deck& deck);

/// Why `deck` cannot continue the run that stored this resolved deck and these input files: one
/// line for each difference in seed, materials, geometry, source, physics, tallies, `engine.math`
/// or the files' contents, such as "source.energy was 60 keV and is now 70 keV". A file that has
/// only moved is no difference. The batch size is the caller's to compare.
std::vector<std::string> deck_differences(const std::string& stored_deck,
                                          const std::vector<InputFile>& listed_files,
                                          const Deck& deck);

}  // namespace clatter
