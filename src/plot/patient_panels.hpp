// A dose over its patient, and the histograms of the structures.
#pragma once

#include "plot/view.hpp"
#include "result/analysis/dose_volume.hpp"

namespace clatter {

/// The three slices of the densities, with the structures' outlines and the isodose lines in
/// percent of `peak`.
std::vector<Panel> patient_panels(const Geometry& patient, const Array& dose, double peak,
                                  Vector through);

/// `others` are the reference's, if there is one, and are dashed.
Panel dose_volume_panel(const std::vector<DoseVolume>& histograms,
                        const std::vector<DoseVolume>& others, const std::string& unit);

/// Turns a patient's slice as it is usually shown, and marks its sides.
void mark_sides(Panel& panel, const Slice& slice, PatientAxes axes);

}  // namespace clatter
