// Times engine settings against each other on the same histories of one problem.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bench/benchmark.hpp"
#include "transport/simulation.hpp"

namespace clatter {

struct RaceRules {
  std::size_t repeats = 5;
  double seconds = 0.25;                   // that the fastest should take for a repeat
  std::optional<std::uint64_t> histories;  // of a repeat, in place of `seconds`
};

class Race {
 public:
  /// The problem and the device must outlive this.
  Race(const Problem& problem, Device& device, const RaceRules& rules, Progress& progress);

  /// Builds the first entrant of the next heat, and gives its settings with none left on auto.
  /// Throws what the Simulation throws.
  EngineSettings lead_with(const EngineSettings& settings);

  /// The rows of the leader and of these others. Settings that the device refuses are noted in
  /// `notes`. Every heat of a race runs the same histories, so all of its digests should be one.
  Rows heat(const std::vector<EngineSettings>& others, Benchmark& notes);

 private:
  struct Entrant {
    std::unique_ptr<Simulation> simulation;
    std::vector<double> rates;
  };
  Entrant enter(const EngineSettings& settings);
  [[nodiscard]] std::size_t most_at_once() const;
  double time_histories(Simulation& simulation, std::uint64_t first, std::uint64_t count);
  double warm_up(Simulation& simulation);
  void time_field(Rows& rows);
  Row row_of(Entrant& entrant);

  const Problem& problem_;
  Device& device_;
  RaceRules rules_;
  Progress& progress_;
  Progress silent_{Verbosity::silent};  // every entrant would repeat the same notes
  std::vector<Entrant> field_;          // built and not yet timed
};

/// The settings that a row of a race ran with.
EngineSettings settings_of(const Row& row);

/// Whether `faster` beat `slower` in all of at least three repeats, and by more than 1% in the
/// median.
bool clearly_faster(const Row& faster, const Row& slower);

/// The start of the columns that give a kernel's seconds in one repeat.
inline constexpr std::string_view kernel_column_prefix = "kernel_seconds_";

}  // namespace clatter
