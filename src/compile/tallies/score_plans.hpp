// What a tally's score is worth in quanta.
#pragma once

#include "compile/plan_builder.hpp"
#include "compile/scene_tables.hpp"

namespace clatter {

double quantum_of_energy(const SceneTables& scene);

/// Returns the tally's quantum, for a particle that has no weight.
double plan_score(const Tally& tally, const shared::Features& features, SceneTables& scene,
                  PlanBuilder& builder, shared::TallyPlan& plan);

}  // namespace clatter
