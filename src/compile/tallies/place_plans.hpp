// Where each type of tally has its bins, as kernels/tally/places/ finds them.
#pragma once

#include "compile/plan_builder.hpp"
#include "model/problem.hpp"

namespace clatter {

/// The plan's traits must already say what a track is worth.
void pack_places(const Tally& tally, const Problem& problem, PlanBuilder& builder,
                 shared::TallyPlan& plan);

}  // namespace clatter
