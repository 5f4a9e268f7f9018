// Dose-volume histograms. A bin of the dose counts by the volume that it shares with a structure.
#pragma once

#include "result/result.hpp"

namespace clatter {

struct DoseVolume {
  std::string name;
  double volume = 0;   // cm3
  double covered = 0;  // the part of it within the dose's mesh, of which the rest speaks
  double mean = 0;
  double noise = 0;   // the root mean square of the bins' errors
  double spread = 0;  // the standard deviation of their doses
  std::vector<std::array<double, 2>>
      curve;  // falling doses, and the share of the volume with at least that

  /// The least dose in the hottest share of the volume: 0.95 gives D95. NaN for an empty structure.
  [[nodiscard]] double dose_to(double share) const;
  [[nodiscard]] double share_above(double dose) const;

  /// Whether noise widens the curve by enough to matter.
  [[nodiscard]] bool is_bent() const;
};

DoseVolume dose_volume(const Array& dose, const Grid& grid, const Structure& structure);

/// For each structure of the patient. Throws InputError where there is none, or for another tally
/// than a mesh of dose or kerma.
std::vector<DoseVolume> dose_volumes(const Array& dose, const Geometry* patient);

/// The tally of that name, else the first mesh of dose, in absolute units.
Array dose_of(const Result& result, const std::string& name);

/// Volume, mean, D98, D95, D50 and D2, as the headings say; "-" where there is no dose.
std::vector<std::string> dose_volume_headings(const std::string& unit);
std::vector<std::string> dose_volume_cells(const DoseVolume& histogram);

/// What the reader of these histograms must know.
std::vector<std::string> dose_volume_warnings(const std::vector<DoseVolume>& histograms);

}  // namespace clatter
