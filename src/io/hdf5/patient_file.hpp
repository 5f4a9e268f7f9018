// A result's copy of its patient: the densities and the structures.
#pragma once

#include "io/hdf5/hdf5.hpp"
#include "model/geometry/geometry.hpp"

namespace clatter {

void write_patient(const hdf5::Node& group, const Geometry& geometry);
Geometry read_patient(const hdf5::Node& group);

}  // namespace clatter
