// A detector's images without histories: its flat field, and its unscattered photons where those
// are traced.
#pragma once

#include "device/builds.hpp"
#include "engine/pass.hpp"
#include "model/problem.hpp"

namespace clatter {

/// None where no tally needs one.
std::optional<Build> trace_build(const DeviceInfo& device, Math math, const Problem& problem);

/// Fills in what the tally's array can have of its values, `flat` and `gantry`.
void trace_images(const Device& device, const ProblemBuffers& scene, const EngineSettings& settings,
                  const Problem& problem, const World& world, const Tally& tally, Array& array);

}  // namespace clatter
