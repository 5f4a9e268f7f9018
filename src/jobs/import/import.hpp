// `clatter import`: a deck for the case in a DICOM export.
#pragma once

#include <filesystem>
#include <string>

#include <optional>
#include "support/keys/node.hpp"
#include "support/observer.hpp"

namespace clatter {

struct ImportOptions {
  std::string machine;  // `generic`, or a file; empty: the generic one, calibrated as below
  std::optional<Node> calibration;  // as a deck has it
};

/// The deck is to lie at `deck`, and its paths start from there. Tells the observer what it found,
/// and throws InputError unless that is one case.
std::string imported_deck(const std::filesystem::path& folder, const std::filesystem::path& deck,
                          const ImportOptions& options, Observer& observer);

}  // namespace clatter
