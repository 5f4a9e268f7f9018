// A dose over its patient.
#pragma once

#include "model/geometry/geometry.hpp"
#include "plot/view.hpp"
#include "result/array.hpp"

namespace clatter {

/// The three slices of the densities, with the structures' outlines and the isodose lines in
/// percent of `peak`.
std::vector<Panel> patient_panels(const Geometry& patient, const Array& dose, double peak,
                                  Vector through);

/// All but the air around the patient.
Box occupied_box(const Geometry& patient);

/// The patient's sides at the two ends of each axis, such as "RL"; none without a patient's axes.
std::vector<std::string> side_letters(PatientAxes axes);

/// Turns a patient's slice as it is usually shown, and marks its sides.
void mark_sides(Panel& panel, const Slice& slice, PatientAxes axes);

}  // namespace clatter
