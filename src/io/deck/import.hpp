// `clatter import`: a deck for the case in a DICOM export.
#pragma once

#include <filesystem>
#include <string>

#include "support/observer.hpp"

namespace clatter {

/// The deck is to lie at `deck`, and its paths start from there. An empty `machine` is the generic
/// one. Tells the observer what it found, and throws InputError unless that is one case.
std::string imported_deck(const std::filesystem::path& folder, const std::filesystem::path& deck,
                          const std::filesystem::path& machine, Observer& observer);

}  // namespace clatter
