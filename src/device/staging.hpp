// Host memory that a device copies into at its full speed.
#pragma once

#include <cstddef>
#include <memory>

#include "device/device.hpp"

namespace clatter {

/// A GPU fills pinned pages several times as fast as others. Pinning is slow, so the device keeps
/// a large block for the next caller who asks for that size.
std::shared_ptr<void> staging_memory(const Device& device, std::size_t bytes);

}  // namespace clatter
