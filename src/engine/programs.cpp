#include "engine/programs.hpp"

#include <fmt/format.h>

#include <bit>

#include "engine/engine_choice.hpp"
#include "engine/switches.hpp"
#include "reduce/variant.hpp"
#include "support/names.hpp"

namespace clatter {

namespace {

std::vector<std::string> kernels_of(PassKind kind, Schedule schedule) {
  std::vector<std::string> kernels{std::string(name_of(schedule))};
  if (schedule == Schedule::event) kernels = {"birth", "advance", "collide", "finish"};
  for (std::string& kernel : kernels) kernel = fmt::format("{}_{}", name_of(kind), kernel);
  return kernels;
}

/// Births and rare interactions wait for so many steps, and then run for more lanes at once.
int steps_per_turn(PassKind kind, const EngineSettings& settings,
                   const shared::Features& features) {
  const bool charged = kind == PassKind::charged;
  if (*settings.schedule == Schedule::group) return charged ? 3 : 2;
  if (*settings.schedule == Schedule::event) return charged ? 10 : 5;
  if (charged) return 6;
  return *settings.vector_width > 1 || (*settings.specialised && features.splitting) ? 3 : 2;
}

/// Among mixed voxels, most of a photon's flights end in a null collision or on a zone's face.
int flights_per_step(PassKind kind, const EngineSettings& settings,
                     const shared::Features& features) {
  if (kind == PassKind::charged) return 1;
  if (!*settings.specialised) return 2;
  // A flight that scores its track costs so much that no lane should sit one out.
  if (!features.mixed_zones || features.tracks.some != 0 || features.points.some != 0) return 1;
  return features.many_zones || features.splitting ? 3 : 2;
}

/// See kernels/core/warp.cl. It costs 1% where steps have no loops. Walks through the voxels of a
/// CT are so unequal that waiting for the longest costs a fifth.
bool warps_meet(const EngineSettings& settings, const shared::Features& features,
                const DeviceInfo& device) {
  const bool has_loops =
      features.many_zones || (features.sources.some & shared::LINAC) != 0 ||
      (features.deposits.some | features.tracks.some | features.points.some) != 0;
  return warp_size(device) == 32 && *settings.work_group_size % 32 == 0 && has_loops &&
         !(features.tracks.some != 0 && features.wide_voxels);
}

/// Bends and forced rays take about 80 registers, mostly in rare steps. With 64, a third more warps
/// fit, which is 7 to 20% faster.
bool needs_few_registers(PassKind kind, const EngineSettings& settings,
                         const shared::Features& features, const DeviceInfo& device) {
  const bool large = kind == PassKind::charged ? features.magnetic
                                               : (features.crossings.some & shared::FORCED) != 0;
  return device.nvidia && large && !features.solids && *settings.schedule == Schedule::history &&
         *settings.vector_width == 1;
}

/// A group's particles, its stacks, its histogram and the scratch of its sums.
void require_local_room(const EngineSettings& settings, std::size_t words, std::size_t local_bins,
                        const DeviceInfo& device) {
  const std::size_t per_slot = QUADS_FOR(words) * sizeof(Float4) + 2 * shared::PHOTON_EVENT_COUNT;
  const std::size_t bytes =
      slots_per_group(settings) * per_slot + 8 * (local_bins + *settings.work_group_size) + 128;
  if (bytes <= device.local_bytes) return;
  throw InputError(fmt::format(
      "engine.schedule: group needs {} KiB of local memory for this deck, and {} has {}; use a "
      "smaller work_group_size or vector_width",
      bytes / 1024 + 1, device.name, device.local_bytes / 1024));
}

PassProgram pass_program(PassKind kind, const RunPlans& plans, const EngineSettings& settings,
                         const DeviceInfo& device) {
  ProgramSource source = ProgramSource::from_text(
      fmt::format("#include \"layout/{}.cl\"\n#include \"steps/{}/pass.cl\"\n"
                  "#include \"schedule/{}.cl\"\n",
                  name_of(*settings.layout), name_of(kind), name_of(*settings.schedule)),
      "program");
  define_lanes(source, device, *settings.vector_width, settings.math);
  define_reduction(source, device, *settings.reduction, *settings.work_group_size);
  source.define("CHARGED_PASS", kind == PassKind::charged ? 1 : 0);
  source.define("STEPS_PER_TURN", steps_per_turn(kind, settings, plans.setup.features));
  source.define("FLIGHTS_PER_STEP", flights_per_step(kind, settings, plans.setup.features));

  source.define("TILE_SLOTS", slots_per_group(settings));
  source.define("LOCAL_BANK", *settings.schedule == Schedule::group ? 1 : 0);
  source.define("DEALT_TOGETHER", lanes_dealt_together(settings));
  source.define("COUNTING", settings.instrumented ? 1 : 0);
  const shared::Features& features = plans.setup.features;
  const bool bends = kind == PassKind::charged && features.magnetic;
  source.define("BENDS", bends ? 1 : 0);
  source.define("WARPS_MEET", warps_meet(settings, features, device) ? 1 : 0);
  if (needs_few_registers(kind, settings, features, device))
    source.define("FEW_REGISTERS", 1).option("-cl-nv-maxrregcount=64");
  define_features(source, features, *settings.specialised);
  const std::size_t local_bins =
      *settings.specialised ? std::bit_ceil(plans.tallies.local_targets.size()) : most_local_bins;
  source.define("LOCAL_BINS", local_bins);
  source.define("WITH_CALLS", !*settings.specialised && device.kind == DeviceKind::cpu ? 1 : 0);
  const std::size_t words = carried_words(features) + PASS_WORDS(kind == PassKind::charged, bends);
  if (*settings.schedule == Schedule::group)
    require_local_room(settings, words, local_bins, device);
  return {kind, source, kernels_of(kind, *settings.schedule), words};
}

}  // namespace

void define_lanes(ProgramSource& source, const DeviceInfo& device, std::size_t width, Math math) {
  source.define("WARP_SIZE", warp_size(device));
  source.define("WIDTH", width).define("FAST_MATH", math == Math::fast ? 1 : 0);
  source.define("NATIVE_FUNCTIONS", math == Math::fast && device.kind == DeviceKind::gpu ? 1 : 0);
  if (math == Math::fast) {
    source.option("-cl-mad-enable -cl-denorms-are-zero");
  } else if (device.correctly_rounded) {
    source.option("-cl-fp32-correctly-rounded-divide-sqrt");
  }
}

std::vector<PassProgram> transport_programs(const RunPlans& plans, const EngineSettings& settings,
                                            const DeviceInfo& device) {
  std::vector programs{pass_program(PassKind::photon, plans, settings, device)};
  if (plans.setup.features.electrons) {
    programs.push_back(pass_program(PassKind::charged, plans, settings, device));
  }
  return programs;
}

}  // namespace clatter
