// A machine's doses at the points of a scan.
/// How far each point may be from the model: by 0.5% of the peak and 0.5 mm, or 0.2% for an output
/// or a wedge factor. A scan counts as 30 independent points at most. No detector is right near the
/// surface.
#pragma once

#include "model/linac/tank_dose.hpp"

namespace clatter {

std::vector<double> point_weights(const Scan& scan);

/// In the scan's unit, to which all but wedge factors are scaled by least squares. A `thickness`
/// stands in for the wedge's own.
std::vector<double> modelled(const TankDose& model, const Scan& scan,
                             const RadialCurve* thickness = nullptr);

void add_residuals(const Scan& scan, const std::vector<double>& doses,
                   std::vector<double>& residuals);

inline int wedge_angle(const Scan& scan) { return scan.points[0].setup.wedge; }
inline bool is_curve(const Scan& scan) {
  return scan.kind == Scan::Kind::profile || scan.kind == Scan::Kind::depth_dose;
}

}  // namespace clatter
