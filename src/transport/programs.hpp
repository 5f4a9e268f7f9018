// The programs that transport a problem: one for photons, and one for charged particles.
#pragma once

#include <string>
#include <vector>

#include "device/device_info.hpp"
#include "device/program_source.hpp"
#include "problem/engine_settings.hpp"
#include "transport/device_problem.hpp"

namespace clatter {

enum class PassKind { photon, charged };
constexpr auto names(PassKind /*tag*/) { return std::array{"photon", "charged"}; }

struct PassProgram {
  PassKind kind;
  ProgramSource source;
  std::vector<std::string> kernels;  // those that the problem needs
  std::vector<std::size_t> sweep;    // the order in which they run, as indices into `kernels`
};

/// `settings` are resolved. The charged pass is there only where electrons are transported.
std::vector<PassProgram> transport_programs(const DeviceProblem& problem,
                                            const EngineSettings& settings,
                                            const DeviceInfo& device);

/// Adds what kernels/core/ needs: the width of the lanes, and the kind of arithmetic.
void define_lanes(ProgramSource& source, const DeviceInfo& device, std::size_t width, Math math);

}  // namespace clatter
