// Dose-volume histograms as text.
#pragma once
#include "result/analysis/dose_volume.hpp"

namespace clatter {

std::string dose_volume_table(const std::vector<DoseVolume>& histograms, const std::string& unit);

/// The percentage of each structure that gets at least each dose.
std::string dose_volume_csv(const std::vector<DoseVolume>& histograms);

}  // namespace clatter
