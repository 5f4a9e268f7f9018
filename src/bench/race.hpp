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

  /// A row for each. What Scene::start throws for the first is thrown, and for another is noted in
  /// `notes`. Every heat of a race runs the same histories, so all of its digests should be one.
  Rows heat(const std::vector<EngineSettings>& all, Benchmark& notes);

  /// Lets the next heat choose its histories anew.
  void start_over() { histories_ = rules_.histories; }

  /// Builds the programs of all side by side. Throws what Scene::start throws for the first.
  void build(const std::vector<EngineSettings>& all);

  /// A run of equal batches. It tells nobody anything: each would repeat the same notes.
  Run start(const EngineSettings& settings, std::uint64_t batches, std::uint64_t batch_size,
            const RunContext& context = {.use_tuning = false});

 private:
  void enter(const EngineSettings& settings);
  [[nodiscard]] std::size_t most_at_once() const;
  double rough_rate(const EngineSettings& settings);
  void time_field(Rows& rows);
  Row row_of(Run& run, const std::vector<double>& seconds);

  const Deck& deck_;
  Device& device_;
  Scene scene_;
  RaceRules rules_;
  std::optional<std::uint64_t> histories_;  // of a repeat
  Observer& observer_;
  std::vector<EngineSettings> field_;  // built and not yet timed
};

/// The settings that a row of a race ran with.
EngineSettings settings_of(const Row& row);

/// The start of the columns that give a kernel's seconds within `profiled_seconds`.
inline constexpr std::string_view kernel_column_prefix = "kernel_seconds_";

}  // namespace clatter
