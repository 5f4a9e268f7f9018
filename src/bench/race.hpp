// Times engine settings against each other on the same histories of one problem.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bench/benchmark.hpp"
#include "engine/engine.hpp"
#include "engine/run.hpp"
#include "engine/scene.hpp"
#include "engine/simulation.hpp"
#include "io/deck/deck.hpp"

namespace clatter {

struct RaceRules {
  std::size_t repeats = 6;
  double seconds = 0.25;                   // that the fastest should take for a repeat
  std::optional<std::uint64_t> histories;  // of a repeat, in place of `seconds`
};

class Race {
 public:
  /// The deck and the engine must outlive this.
  Race(const Deck& deck, const Engine& engine, const RaceRules& rules, Observer& observer);

  /// Builds an entrant of the next heat, and gives its settings with none left on auto.
  /// Throws what Scene::start throws.
  EngineSettings enter(const EngineSettings& settings);

  /// The rows of those entered and of these others. Settings that the device refuses are noted in
  /// `notes`. Every heat of a race runs the same histories, so all of its digests should be one.
  Rows heat(const std::vector<EngineSettings>& others, Benchmark& notes);

  /// A run of equal batches. It tells nobody anything: each would repeat the same notes.
  Run start(const EngineSettings& settings, std::uint64_t batches, std::uint64_t batch_size);

 private:
  [[nodiscard]] std::size_t most_at_once() const;
  double rough_rate(const EngineSettings& settings);
  void time_field(Rows& rows);
  Row row_of(Run& run, const std::vector<double>& seconds);

  const Deck& deck_;
  Device& device_;
  Scene scene_;
  RaceRules rules_;
  Observer& observer_;
  std::vector<EngineSettings> field_;  // built and not yet timed
};

/// The settings that a row of a race ran with.
EngineSettings settings_of(const Row& row);

/// The start of the columns that give a kernel's seconds within `profiled_seconds`.
inline constexpr std::string_view kernel_column_prefix = "kernel_seconds_";

}  // namespace clatter
