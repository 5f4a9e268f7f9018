// A beam's jaws and leaves, from either form that an RTPLAN has for them.
#pragma once

#include "io/dicom/dataset.hpp"
#include "model/linac/beam.hpp"

namespace clatter::dicom {

/// Sets the `leaf_boundaries`, and each point's jaws and layers of leaves. Returns whether the
/// leaves move along y: their boundaries and pairs are then those of a collimator that is turned by
/// 90 degrees more. Throws InputError with what is wrong with the beam, such as "has leaves or jaws
/// that cross".
bool read_collimators(const Dataset& item, Beam& beam);

}  // namespace clatter::dicom
