// A dose as an RTDOSE file.
#pragma once

#include "io/dicom/dataset.hpp"
#include "model/belonging.hpp"
#include "result/array.hpp"

namespace clatter::dicom {

/// What a dose belongs to.
struct DoseOrigin {
  Dataset ct;  // a slice, which tells the patient, the study and the frame of reference
  std::optional<Dataset> plan;
  DoseLabel::Part part;  // of that plan
  bool one_fraction = false;
};

/// The dose is absolute, on a mesh that is even along x and y.
std::string dose_file_bytes(const Array& dose, const DoseOrigin& origin);

}  // namespace clatter::dicom
