// What a run found, as plain values. Means are per source particle.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "problem/engine_settings.hpp"
#include "problem/input_file.hpp"
#include "problem/orientation.hpp"
#include "problem/tally.hpp"
#include "problem/totals.hpp"

namespace clatter {

/// `error` is one standard error of the mean, here and below. It is NaN after a single batch.
struct Estimate {
  double mean = 0;
  double error = 0;
};

inline constexpr std::array<const char*, scatter_classes> scatter_class_names{
    "unscattered", "one_compton", "one_rayleigh", "rest"};

struct TallyResult {
  std::string name;
  TallyType type = TallyType::mesh;
  Score score = Score::dose;
  std::string units;  // "MeV", "Gy", "1/cm2", or "1" for a count

  Grid mesh;                        // a mesh's edges
  std::vector<std::string> names;   // of regions,
  std::vector<double> masses;       // in g,
  std::vector<double> volumes;      // and in cm3
  std::array<Axis, 2> pixels;       // a detector's edges along u and v, in cm from its centre
  std::optional<Axis> energy_bins;  // MeV

  Orientation orientation;  // of a mesh over a phantom from an image

  std::vector<double> mean;  // in the order of Tally's bins
  std::vector<double> error;

  /// [z][y][x], [region] or [scatter class][v][u], after [energy] where there are energy bins.
  [[nodiscard]] std::vector<std::size_t> shape() const;
  /// Where a bin is, in words: "x 0.5, y 0.5, z 2.25 cm", or a region's name.
  [[nodiscard]] std::string place(std::size_t bin) const;
};

struct RunInfo {
  std::uint64_t histories = 0;
  std::uint64_t batches = 0;  // a short last one included
  std::uint64_t seed = 0;
  bool complete = false;
  EngineSettings engine;  // as used, with the device's name
  ElectronMode electrons = ElectronMode::local;
  std::uint64_t ranks = 1;
  double setup_seconds = 0;
  double transport_seconds = 0;  // of a resumed run: over all its parts
  std::optional<double> scale;   // source particles, for results in absolute units
  std::string digest;

  [[nodiscard]] double histories_per_second() const {
    return transport_seconds > 0 ? static_cast<double>(histories) / transport_seconds : 0;
  }
};

struct Result {
  std::string title;
  std::string deck;  // resolved, as YAML
  std::vector<InputFile> inputs;
  RunInfo run;
  std::array<Estimate, total_count> totals;  // MeV, in the order of total_names
  std::vector<TallyResult> tallies;
};

/// The tally of that name, or the first for an empty name. Throws InputError, listing the names.
const TallyResult& find_tally(const Result& result, const std::string& name);

/// Turns the tallies and totals from values per source particle into absolute ones, if the run has
/// a scale. Call it once, on a result that is only to be shown or exported.
void apply_scale(Result& result);

}  // namespace clatter
