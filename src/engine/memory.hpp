// How much memory a problem needs.
#pragma once

#include "device/device_info.hpp"
#include "model/problem.hpp"

namespace clatter {

/// The voxels and the tallies. Tables and particles add a part that does not grow with the grid.
std::uint64_t device_bytes(const Problem& problem);

/// What the tallies need on the host while a result is made.
std::uint64_t host_bytes(const Problem& problem, const StoreSettings& store);

/// Throws SystemError, with the cure, where they do not fit.
void require_memory(const Problem& problem, const StoreSettings& store, const DeviceInfo& device);

}  // namespace clatter
