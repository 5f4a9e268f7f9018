// A detector's images without histories: its flat field, and its unscattered photons where those
// are traced.
#pragma once

#include "engine/pass.hpp"
#include "model/problem.hpp"

namespace clatter {

/// Fills in what the tally's array can have of its values, `flat` and `gantry`.
void trace_images(const Device& device, const ProblemBuffers& scene, const EngineSettings& settings,
                  const Problem& problem, const World& world, const Tally& tally, Array& array);

}  // namespace clatter
