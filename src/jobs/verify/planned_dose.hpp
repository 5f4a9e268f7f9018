// The planning system's dose, which a check is judged against.
/// For all fractions of the whole plan: one RTDOSE, or the sum of those of its fraction groups or
/// of its beams. Throws InputError where the case has no such dose, or two.
#pragma once

#include "io/dicom/case.hpp"
#include "result/array.hpp"

namespace clatter {

Array planned_dose(const dicom::Case& files);

}  // namespace clatter
