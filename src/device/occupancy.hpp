// What limits the work-items that a GPU's compute unit holds at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "device/device_info.hpp"

namespace clatter {

struct RegisterUse {
  std::uint64_t registers = 0;
  std::uint64_t spilled_bytes = 0;  // stored; a work-item's
};

/// From the log of NVIDIA's compiler. None where the log does not tell.
std::optional<RegisterUse> register_use(std::string_view log, std::string_view kernel);

struct GroupNeeds {
  std::size_t work_items = 0;
  std::size_t registers = 0;  // of each
  std::size_t local_bytes = 0;
};

/// The share of a compute unit's warps that such groups can fill. None for a device whose limits
/// are not known: OpenCL has no query for them.
std::optional<double> occupancy(const DeviceInfo& device, const GroupNeeds& needs);

}  // namespace clatter
