// CT series and RTDOSE files as images, in DICOM's patient coordinates.
#pragma once

#include "io/dicom/folder.hpp"
#include "model/belonging.hpp"
#include "model/geometry/patient.hpp"
#include "result/array.hpp"

namespace clatter::dicom {

/// In CT numbers. Throws InputError for a missing or repeated slice, and for slices that differ in
/// their pixels or are tilted.
Image read_ct(Series series);

/// In Gy, unless the file's dose is relative.
Array read_dose(const Dataset& header);

DoseLabel dose_label(const Dataset& header);

}  // namespace clatter::dicom
