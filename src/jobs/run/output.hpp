// What a run does about its output file before any work: refuse it, replace it or go on from it.
#pragma once

#include <filesystem>
#include <optional>

#include "io/deck/deck.hpp"
#include "io/hdf5/result_file.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

enum class ExistingOutput { refuse, replace, resume };

/// Throws InputError for both.
ExistingOutput existing_output(bool resume, bool force);

/// Of a time such as 5min. Throws InputError.
double checkpoint_seconds(const std::string& text);

/// Gives the checkpoint to go on from, if there is one. Throws InputError for a file that must not
/// be touched, and SystemError for one that cannot be written.
std::optional<Result> prepare_output(const std::filesystem::path& output, ExistingOutput existing,
                                     const Deck& deck, Observer& observer);

}  // namespace clatter
