// How much memory a problem needs on a device.
#pragma once

#include <cstdint>

#include "device/device_info.hpp"
#include "problem/problem.hpp"

namespace clatter {

/// The voxels and the tallies. Tables and particles add a part that does not grow with the grid.
std::uint64_t device_bytes(const Problem& problem);

/// Throws SystemError, with the cure, where they do not fit.
void require_memory(const Problem& problem, const DeviceInfo& device);

}  // namespace clatter
