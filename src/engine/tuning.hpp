// The engine settings that `clatter tune` found, kept for each device and kind of deck.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "device/device_info.hpp"
#include "model/problem.hpp"

namespace clatter {

/// Decks are of one kind when they agree in their physics options, particles, kinds of tally and
/// math, and roughly in their energy and sizes. A search whose keys were `pinned` away from auto's
/// choice has a file of its own, so that it cannot slow the runs without those pins. Empty when the
/// user has no cache folder.
std::filesystem::path tuning_file(const DeviceInfo& device, const Problem& problem,
                                  EngineSettings pinned);

/// Makes its folder, and throws now the SystemError that storing would throw after the search.
void prepare_tuning_file(const std::filesystem::path& file);

/// Replaces the file atomically, so that runs may read it meanwhile. Throws SystemError.
void store_tuning(const std::filesystem::path& file, const EngineSettings& settings);

/// None for a file that is absent or damaged.
std::optional<EngineSettings> load_tuning(const std::filesystem::path& file);

/// Fills in the keys that `asked` leaves on auto. None of them is filled when another schedule or
/// vector width is asked for, since the best sizes depend on those.
EngineSettings with_tuning(EngineSettings asked, const EngineSettings& tuned);

/// The same with the settings that are kept for such a problem, if there are any.
EngineSettings tuned_settings(const DeviceInfo& device, const Problem& problem,
                              const EngineSettings& asked);

}  // namespace clatter
