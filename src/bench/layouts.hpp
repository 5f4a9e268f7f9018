// `bench layouts`: the engine's choices on a real deck.
#pragma once

#include <filesystem>

#include "bench/race.hpp"
#include "engine/engine.hpp"
#include "io/deck/deck.hpp"

namespace clatter {

/// Reads a deck whose `engine` holds only `device`, `math` and what the overrides pin. An override
/// of `histories` is shared out over the repeats of `rules`.
Deck read_deck_to_race(const std::filesystem::path& path, const std::vector<std::string>& overrides,
                       RaceRules& rules);

/// Each configuration is a compilation of seconds, so not all combinations run. The layouts, the
/// schedules and the axes that the user lists run in every combination. The other axes leave auto's
/// choice one at a time, unless `every_combination` is set.
struct LayoutSweep {
  std::vector<Reduction> reductions;
  std::vector<std::size_t> vector_widths;
  std::vector<std::size_t> work_group_sizes;
  bool every_combination = false;
  bool rates_only = false;  // without the census and the sweep of particles in flight
};

/// The values worth trying, `chosen` among them.
std::vector<std::size_t> vector_widths_to_try(const DeviceInfo& device, std::size_t chosen);
std::vector<std::size_t> group_sizes_to_try(const DeviceInfo& device, std::size_t chosen);

/// `chosen` is what auto makes of `pinned`. Keys that a configuration leaves empty stay on auto.
std::vector<EngineSettings> configurations_of(const LayoutSweep& sweep, const DeviceInfo& device,
                                              const EngineSettings& pinned,
                                              const EngineSettings& chosen);

/// The first row is auto's choice. The layouts race first, then with the schedules and reductions,
/// and then with all else.
Benchmark bench_layouts(const Deck& deck, const Engine& engine, const LayoutSweep& sweep,
                        const RaceRules& rules, Observer& observer, const Interim& interim = {});

}  // namespace clatter
