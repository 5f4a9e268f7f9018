// CT series and RTDOSE files as images, in DICOM's patient coordinates.
#pragma once

#include "io/dicom/folder.hpp"
#include "model/array.hpp"
#include "model/geometry/patient.hpp"

namespace clatter::dicom {

/// In CT numbers. Throws InputError for a missing or repeated slice, and for slices that differ in
/// their pixels or are tilted.
Image read_ct(Series series);

/// Throws InputError for one that is not modelled, such as a seated patient's.
PatientPosition patient_position(const Dataset& holder);

/// In Gy, unless the file's dose is relative.
Array read_dose(const Dataset& header);

}  // namespace clatter::dicom
