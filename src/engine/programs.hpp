// The programs that transport a problem: one for photons, and one for charged particles.
#pragma once

#include <string>
#include <vector>

#include "compile/run_plans.hpp"
#include "device/device_info.hpp"
#include "device/program_source.hpp"
#include "model/engine_settings.hpp"

namespace clatter {

enum class PassKind { photon, charged };
constexpr auto names(PassKind /*tag*/) { return std::array{"photon", "charged"}; }

struct PassProgram {
  PassKind kind;
  ProgramSource source;
  std::vector<std::string> kernels;  // in the order in which they run
  std::size_t particle_words = 0;
};

/// `settings` are resolved. The charged pass is there only where electrons are transported.
std::vector<PassProgram> transport_programs(const RunPlans& plans, const EngineSettings& settings,
                                            const DeviceInfo& device);

/// The words of a particle in a queue.
inline std::size_t carried_words(const shared::Features& features) {
  return CARRIED_WORDS(features.weights, features.tags, features.fine_positions);
}

/// Adds what kernels/core/ needs: the width of the lanes, and the kind of arithmetic.
void define_lanes(ProgramSource& source, const DeviceInfo& device, std::size_t width, Math math);

}  // namespace clatter
