// Wedges: a jaw that sweeps, or a thickness in the beam.
#pragma once

#include "model/linac/beam.hpp"
#include "model/linac/machine.hpp"

namespace clatter {

/// Makes a still beam into Varian's Enhanced Dynamic Wedge, whose jaw sweeps from the thick edge.
/// Throws InputError for a beam or a wedge that the linac would not deliver.
void sweep_jaw(Beam& beam, const Machine& machine, double angle, double orientation);

/// How far a point of the collimator's plane lies towards the wedge's thin edge.
double along_wedge(const BeamWedge& wedge, double x, double y);

/// The machine's own wedge for a beam that has one. Throws InputError where the machine lacks it,
/// or knows it only for a smaller field.
const Wedge& wedge_of(const Beam& beam, const Machine& machine);

}  // namespace clatter
