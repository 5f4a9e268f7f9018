// A physical or motorised wedge, from profiles and factors that were measured through it.
/// Puts its keys among the mode's. Throws InputError where the scans do not settle it.
#pragma once

#include "model/linac/tank_dose.hpp"
#include "support/keys/node.hpp"

namespace clatter {

void fit_wedge(const PencilKernels& kernels, const Machine& machine, const BeamMode& mode,
               const std::vector<Scan>& scans, Node& mode_keys);

}  // namespace clatter
