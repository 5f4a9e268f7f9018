#include <fmt/core.h>

#include "cli/commands.hpp"
#include "device/device_info.hpp"

namespace clatter::cli {
namespace {

void print_device(const DeviceInfo& device, bool is_default) {
  const auto yes = [](bool offered) { return offered ? "yes" : "no"; };
  fmt::print("{}: {}{}\n", device.index, device.name, is_default ? " (default)" : "");
  fmt::print("   {} on {}, driver {}\n",
             device.kind == DeviceKind::gpu   ? "GPU"
             : device.kind == DeviceKind::cpu ? "CPU"
                                              : "other",
             device.platform, device.driver);
  fmt::print("   {} compute units, work-groups up to {}, preferred float width {}\n",
             device.compute_units, device.max_work_group_size, device.preferred_float_width);
  fmt::print("   {:.1f} GB global memory ({:.1f} GB in one array), {} KiB local\n",
             1e-9 * device.global_bytes, 1e-9 * device.max_buffer_bytes, device.local_bytes / 1024);
  fmt::print("   reductions: tree yes, subgroup {}, builtin {}, atomic {}\n", yes(device.subgroups),
             yes(device.group_functions), yes(device.atomics_64));
  fmt::print("   double precision: {}; the same bits as other devices: {}\n", yes(device.doubles),
             device.correctly_rounded ? "yes" : "not promised");
  if (!device.obstacle.empty()) fmt::print("   cannot run clatter: {}\n", device.obstacle);
}

class Devices : public Command {
  Description describe() override {
    return {"devices", "List the OpenCL devices and what each supports", {"clatter devices"}, {}};
  }

  int run() override {
    const std::size_t default_index = matching_devices({}).front().index;
    const std::vector<DeviceInfo> devices = list_devices();
    for (const DeviceInfo& device : devices) print_device(device, device.index == default_index);
    if (const std::string advice = missing_driver_advice(devices); !advice.empty()) {
      fmt::print(stderr, "{}\n", advice);
    }
    return 0;
  }
};

}  // namespace

std::unique_ptr<Command> devices_command() { return std::make_unique<Devices>(); }

}  // namespace clatter::cli
