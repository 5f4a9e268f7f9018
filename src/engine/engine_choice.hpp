// Settles the engine's `auto` settings for a device, and refuses those that it cannot have.
#pragma once

#include "device/device_info.hpp"
#include "model/engine_settings.hpp"

namespace clatter {

/// The same settings with none left empty. Throws InputError for one that the device lacks.
EngineSettings resolve_engine(const EngineSettings& wanted, const DeviceInfo& device);

// For resolved settings:

/// The slots of the bank that one work-group owns.
std::size_t slots_per_group(const EngineSettings& settings);

/// Under `group`, the lanes that always get the same event: a warp, or a CPU's packet.
std::size_t lanes_dealt_together(const EngineSettings& settings);

/// The most work-groups in a launch.
inline std::size_t group_count(const EngineSettings& settings) {
  return *settings.particles_in_flight / slots_per_group(settings);
}

}  // namespace clatter
