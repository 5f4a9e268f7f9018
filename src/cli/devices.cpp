#include <fmt/format.h>

#include "cli/commands.hpp"
#include "device/device_info.hpp"

namespace clatter::cli {
namespace {

void print_device(Terminal& terminal, const DeviceInfo& device, bool is_default) {
  const auto yes = [](bool offered) { return offered ? "yes" : "no"; };
  terminal.print(
      fmt::format("{}: {}{}\n", device.index, device.name, is_default ? " (default)" : ""));
  terminal.print(fmt::format("   {} on {}, driver {}\n",
                             device.kind == DeviceKind::gpu   ? "GPU"
                             : device.kind == DeviceKind::cpu ? "CPU"
                                                              : "other",
                             device.platform, device.driver));
  terminal.print(
      fmt::format("   {} compute units, work-groups up to {}, preferred float width {}\n",
                  device.compute_units, device.max_work_group_size, device.preferred_float_width));
  terminal.print(fmt::format("   {:.1f} GB global memory ({:.1f} GB in one array), {} KiB local\n",
                             1e-9 * device.global_bytes, 1e-9 * device.max_buffer_bytes,
                             device.local_bytes / 1024));
  terminal.print(fmt::format("   reductions: tree yes, subgroup {}, builtin {}, atomic {}\n",
                             yes(device.subgroups), yes(device.group_functions),
                             yes(device.atomics_64)));
  terminal.print(fmt::format("   double precision: {}; the same bits as other devices: {}\n",
                             yes(device.doubles),
                             device.correctly_rounded ? "yes" : "not promised"));
  if (!device.obstacle.empty())
    terminal.print(fmt::format("   cannot run clatter: {}\n", device.obstacle));
}

class Devices : public Command {
  Description describe() override {
    return {"devices", "List the OpenCL devices and what each supports", {"clatter devices"}, {}};
  }

  int run(Terminal& terminal) override {
    terminal.begin("Asking the OpenCL drivers", 0);
    const std::size_t default_index = matching_devices({}).front().index;
    const std::vector<DeviceInfo> devices = list_devices();
    for (const DeviceInfo& device : devices)
      print_device(terminal, device, device.index == default_index);
    if (const std::string advice = missing_driver_advice(devices); !advice.empty()) {
      terminal.note(advice);
    }
    return 0;
  }
};

}  // namespace

std::unique_ptr<Command> devices_command() { return std::make_unique<Devices>(); }

}  // namespace clatter::cli
