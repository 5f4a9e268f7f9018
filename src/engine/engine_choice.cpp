#include "engine/engine_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "physics/device_records.hpp"
#include "reduce/variant.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"

namespace clatter {

namespace {

/// A CPU fills its vector unit with a packet; a GPU's own lanes are its work-items.
std::size_t automatic_width(const DeviceInfo& device) {
  if (device.kind != DeviceKind::cpu) return 1;
  return device.native_float_width >= 16 ? 16 : device.native_float_width >= 8 ? 8 : 4;
}

/// Enough to fill the device. Under `history`, groups that do not fit at once find the tickets gone
/// and cost little. Under `event`, more would push the bank out of the cache.
std::size_t automatic_slots(const EngineSettings& settings, const DeviceInfo& device) {
  const bool by_event = *settings.schedule == Schedule::event;
  if (device.kind == DeviceKind::gpu) return device.compute_units * (by_event ? 4096 : 2048);
  const bool cpu = device.kind == DeviceKind::cpu;
  return device.compute_units * slots_per_group(settings) * (by_event && cpu ? 16 : 1);
}

void require_support(const EngineSettings& settings, const DeviceInfo& device) {
  if (!supports(device, *settings.reduction)) {
    throw InputError(fmt::format("engine.reduction: {} is unavailable on {}; use tree",
                                 name_of(*settings.reduction), device.name));
  }
  // Beyond this, a group's share of the event schedule's queue outgrows local memory.
  const std::size_t largest = std::min<std::size_t>(device.max_work_group_size, 1024);
  if (*settings.work_group_size > largest) {
    throw InputError(fmt::format("engine.work_group_size: {} is too large for {}; use {} or less",
                                 *settings.work_group_size, device.name, largest));
  }
}

}  // namespace

std::size_t lanes_dealt_together(const EngineSettings& settings) {
  return std::gcd<std::size_t>(*settings.work_group_size, 32) * *settings.vector_width;
}

std::size_t slots_per_group(const EngineSettings& settings) {
  const std::size_t lanes = *settings.work_group_size * *settings.vector_width;
  if (*settings.schedule == Schedule::history) return lanes;
  if (*settings.schedule == Schedule::group) {
    // Each event's stack may keep nearly a warp waiting, and one of them has to fill.
    const std::size_t together = lanes_dealt_together(settings);
    return std::max(lanes + 4 * together, (shared::PHOTON_EVENT_COUNT + 1) * together);
  }
  // A tile is several times the lanes, so that a queue of one event still fills them.
  constexpr std::size_t tile = 1024;
  return lanes * std::max<std::size_t>(1, tile / lanes);
}

EngineSettings resolve_engine(const EngineSettings& wanted, const DeviceInfo& device) {
  const bool gpu = device.kind == DeviceKind::gpu;
  EngineSettings settings = wanted;
  settings.schedule = wanted.schedule.value_or(Schedule::history);
  settings.layout = wanted.layout.value_or(gpu ? Layout::soa : Layout::aos);
  settings.reduction = wanted.reduction.value_or(Reduction::tree);
  settings.reduction_loop = wanted.reduction_loop.value_or(ReductionLoop::strided);
  settings.vector_width = wanted.vector_width.value_or(automatic_width(device));
  const std::size_t usual_group = *settings.schedule == Schedule::group ? 128 : 256;
  settings.work_group_size = wanted.work_group_size.value_or(
      device.kind == DeviceKind::cpu ? 1 : std::min(usual_group, device.max_work_group_size));
  settings.specialised = wanted.specialised.value_or(device.kind != DeviceKind::cpu);
  require_support(settings, device);

  constexpr std::size_t most_slots = 1 << 24;  // keeps the bank's indices within 32 bits
  const std::size_t slots =
      std::min(wanted.particles_in_flight.value_or(automatic_slots(settings, device)), most_slots);
  const std::size_t group = slots_per_group(settings);
  settings.particles_in_flight = (slots + group - 1) / group * group;
  return settings;
}

}  // namespace clatter
