// The points at which a plan states or asks for a dose.
#pragma once

#include <cmath>
#include "io/dicom/dataset.hpp"
#include "io/dicom/structure_set.hpp"

namespace clatter::dicom {

struct ReferencePoint {
  std::string name;
  Vector at;
};

/// Those of its dose references that are points.
std::vector<ReferencePoint> reference_points(const Dataset& plan,
                                             const std::vector<OutlinedStructure>& structures);

/// What a fraction group says of a beam's dose, in Gy for one fraction.
struct BeamDose {
  std::string name;  // of the beam
  double dose = NAN;
  std::optional<Vector> at;
  bool nominal = false;  // a share of the prescription or an effective dose, and not the beam's own
};

BeamDose beam_dose(const Dataset& plan, int group, int beam);

}  // namespace clatter::dicom
