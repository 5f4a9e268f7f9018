// Packed integers as a group of the result file.
#pragma once

#include "io/hdf5/hdf5.hpp"
#include "support/packed_integers.hpp"

namespace clatter {

/// Makes the group `name`.
void write_packed(const hdf5::Node& parent, const std::string& name, const PackedIntegers& values);

/// Fails when the bytes do not match their hash, or an integer is wider than `widest` bytes.
PackedIntegers read_packed(const hdf5::Node& group, std::size_t widest);

}  // namespace clatter
