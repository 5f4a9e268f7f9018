// Long arrays of unsigned integers, stored without their leading zero bytes.
//
// A run's sums take 40 bytes a bin in memory, of which about a third is in use. This removes the
// rest at the speed of a copy, where deflate would take longer than most runs.
#pragma once

#include <string>
#include <vector>

#include "results/hdf5.hpp"

namespace clatter {

/// Makes the group `name`. Integer is Wide or std::uint64_t.
template <class Integer>
void write_packed(const hdf5::Node& parent, const std::string& name,
                  const std::vector<Integer>& values);

/// Fails when the bytes do not match their hash.
template <class Integer>
std::vector<Integer> read_packed(const hdf5::Node& group);

}  // namespace clatter
