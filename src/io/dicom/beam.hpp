// One beam of an RTPLAN.
#pragma once

#include "io/dicom/dataset.hpp"
#include "model/linac/beam.hpp"
#include "model/linac/machine.hpp"

namespace clatter::dicom {

/// All but the patient's position. Throws InputError for a beam that contradicts itself, and names
/// what the linac's model lacks.
Beam read_beam(const Dataset& beam, double monitor_units, const Machine& machine, bool on_ct);

}  // namespace clatter::dicom
