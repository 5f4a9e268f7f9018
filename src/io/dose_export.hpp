// Finds again what an RTDOSE of a result has to name.
#pragma once

#include "io/dicom/dose_writer.hpp"
#include "io/result_export.hpp"

namespace clatter {

/// Throws InputError unless the tally is an absolute dose on a DICOM CT that can be found, and is a
/// part of its plan that an RTDOSE has a name for.
dicom::DoseOrigin dose_origin(const Result& result, const Array& tally,
                              const ExportRequest& request);

}  // namespace clatter
