#include "engine/programs.hpp"

#include <fmt/core.h>

#include <bit>

#include "engine/engine_choice.hpp"
#include "reduce/variant.hpp"
#include "support/names.hpp"

namespace clatter {

namespace {

std::vector<std::string> kernels_of(PassKind kind, Schedule schedule,
                                    const shared::Features& features) {
  std::vector<std::string> kernels{"history"};
  if (schedule == Schedule::event) {
    kernels = {"birth", "flight"};
#define CLATTER_NAME_IF_USED(NAME, name, feature) \
  if (features.feature) kernels.emplace_back(#name);
    if (kind == PassKind::photon) {
      PHOTON_EVENTS(CLATTER_NAME_IF_USED)
    } else {
      CHARGED_EVENTS(CLATTER_NAME_IF_USED)
    }
  }
  for (std::string& kernel : kernels) kernel = fmt::format("{}_{}", name_of(kind), kernel);
  return kernels;
}

/// Births and rare interactions wait for so many flights, and then run for more lanes at once.
int flights_per_turn(PassKind kind, const EngineSettings& settings) {
  if (kind == PassKind::charged) return 8;
  return *settings.schedule == Schedule::event || *settings.vector_width > 1 ? 3 : 2;
}

/// The event schedule's turn: birth, then flights each with the first interaction listed, which is
/// the most frequent, and then the others.
std::vector<std::size_t> sweep_of(int flights, std::size_t kernels) {
  std::vector<std::size_t> sweep{0};
  for (int flight = 0; kernels > 1 && flight < flights; ++flight) append(sweep, {1, 2});
  for (std::size_t rare = 3; rare < kernels; ++rare) sweep.push_back(rare);
  return sweep;
}

PassProgram pass_program(PassKind kind, const RunPlans& plans, const EngineSettings& settings,
                         const DeviceInfo& device) {
  ProgramSource source = ProgramSource::from_text(
      fmt::format("#include \"layout/{}.cl\"\n#include \"steps/{}_pass.cl\"\n"
                  "#include \"schedule/{}.cl\"\n",
                  name_of(*settings.layout), name_of(kind), name_of(*settings.schedule)),
      "program");
  define_lanes(source, device, *settings.vector_width, settings.math);
  define_reduction(source, device, *settings.reduction, *settings.work_group_size);
  source.define("CHARGED_PASS", kind == PassKind::charged ? 1 : 0);
  if (*settings.schedule == Schedule::history) {
    source.define("FLIGHTS_PER_TURN", flights_per_turn(kind, settings));
  } else {
    source.define("TILE_SLOTS", slots_per_group(settings));
  }
  const shared::Features& features = plans.setup.features;
  define_features(source, features, *settings.specialised);
  source.define("LOCAL_BINS", *settings.specialised
                                  ? std::bit_ceil(plans.tallies.local_targets.size())
                                  : most_local_bins);
  const std::vector<std::string> kernels = kernels_of(kind, *settings.schedule, features);
  return {kind, source, kernels, carried_words(features) + PASS_WORDS(kind == PassKind::charged),
          sweep_of(flights_per_turn(kind, settings), kernels.size())};
}

}  // namespace

void define_features(ProgramSource& source, const shared::Features& features, bool specialised) {
#define CLATTER_DEFINE_FEATURE(name) source.define("HAS_" #name, int{features.name});
  FIELD_FEATURES(CLATTER_DEFINE_FEATURE)
  source.define("SPECIALISED", specialised ? 1 : 0);
  if (!specialised) return;
  OTHER_FEATURES(CLATTER_DEFINE_FEATURE)
}

void define_lanes(ProgramSource& source, const DeviceInfo& device, std::size_t width, Math math) {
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
