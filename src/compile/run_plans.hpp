// A run's sources and tallies as kernels read them, on top of a scene.
#pragma once

#include "compile/tallies/tally_plans.hpp"

namespace clatter {

struct RunPlans {
  shared::Setup setup{};  // the scene's, completed
  TableBuffer tables;
  TallyLayout tallies;
};

/// Takes the sources and tallies, and leaves in `problem` the tallies as they will be scored.
RunPlans plan_run(Problem& problem, const RunSettings& settings, const World& world,
                  SceneTables& scene, Observer& observer);

/// A whole problem at once, for looking at its kernels without a run.
struct CompiledProblem {
  explicit CompiledProblem(Problem problem, const RunSettings& settings = {},
                           Observer& observer = nobody());

  VoxelWorld world;
  SceneTables scene;
  RunPlans run;
};

/// What the sources' tables take on a device.
std::size_t source_table_bytes(const Problem& problem);

}  // namespace clatter
