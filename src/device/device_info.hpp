// What a device is and what it offers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace clatter {

enum class DeviceKind { gpu, cpu, other };

struct DeviceInfo {
  std::size_t index = 0;  // in list_devices()
  std::string name;
  std::string platform;
  std::string driver;
  DeviceKind kind = DeviceKind::other;
  std::size_t compute_units = 0;
  std::size_t max_work_group_size = 0;
  std::size_t preferred_float_width = 0;
  std::size_t preferred_double_width = 0;
  std::size_t native_float_width = 0;
  std::uint64_t global_bytes = 0;
  std::uint64_t max_buffer_bytes = 0;
  std::uint64_t local_bytes = 0;
  bool doubles = false;
  bool atomics_64 = false;
  bool correctly_rounded = false;  // division and square root, which portable math relies on
  bool subgroups = false;          // through OpenCL C's functions, or through PTX on NVIDIA
  bool group_functions = false;    // work_group_reduce_add and its kin
  bool nvidia = false;
  std::size_t compute_capability = 0;  // NVIDIA's, such as 90
  std::string obstacle;                // why clatter cannot run on it; empty if it can
  std::string newest_language;         // the -cl-std value that those two need: "CL1.2" to "CL3.0"
};

/// The work-items that run in step, where kernels can see that; else 1.
inline std::size_t warp_size(const DeviceInfo& device) { return device.nvidia ? 32 : 1; }

inline bool is_pocl(const DeviceInfo& device) {
  return device.platform == "Portable Computing Language";
}

/// Every device of every platform; empty when there is no platform.
std::vector<DeviceInfo> list_devices();

/// `choice` is gpu, cpu, an index or part of a name; empty or auto means the best GPU, else a CPU.
/// Gives all that match and can run, the best first. Throws when none does.
std::vector<DeviceInfo> matching_devices(const std::string& choice);

/// The first of the flag, $CLATTER_DEVICE and the deck's `engine.device` that is set.
std::string device_choice(const std::string& flag, const std::string& from_deck = {});

/// Advice where an NVIDIA driver is installed but OpenCL does not see it; otherwise empty.
std::string missing_driver_advice(const std::vector<DeviceInfo>& devices);

}  // namespace clatter
