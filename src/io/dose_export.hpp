// Finds again, through a result's deck, what an RTDOSE of it has to name.
#pragma once

#include "io/dicom/dose_writer.hpp"
#include "model/result.hpp"

namespace clatter {

/// Throws InputError unless the result is an absolute dose on a DICOM CT that is still there.
dicom::DoseOrigin dose_origin(const Result& result);

}  // namespace clatter
