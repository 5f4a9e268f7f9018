// Runs all the beams of an imported plan, and adds their doses up.
/// A beam's dose is its mean in a cube of 3 x 3 x 3 bins about its point.
#pragma once

#include <set>
#include "io/deck/deck.hpp"
#include "io/dicom/dose_points.hpp"
#include "jobs/import/import.hpp"
#include "result/result.hpp"

namespace clatter {

inline constexpr double point_cube = 0.6;

struct RecalculatedBeam {
  int group = 0, number = 0;
  std::string mode;
  double monitor_units = 0;
  std::uint64_t fractions = 0;
  dicom::BeamDose stated;
  std::optional<Array> cube;  // for one fraction, where the plan has a point and a dose
};

struct Recalculation {
  Result sum;  // its one tally is in Gy, for all fractions; its run says only where it ran
  std::vector<RecalculatedBeam> beams;
  std::vector<std::string> digests;
  double histories = 0;
  Deck first;  // of the plan's first part
  std::set<std::string> warnings;
};

/// Each part runs to the given noise, unless the overrides say otherwise. `before_running` sees the
/// first deck.
Recalculation recalculate(const ImportedCase& imported, double noise,
                          const std::vector<Override>& overrides, const std::string& device,
                          Observer& observer,
                          const std::function<void(const Deck&)>& before_running);

}  // namespace clatter
