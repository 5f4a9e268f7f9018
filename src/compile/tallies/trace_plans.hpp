// A beam and a detector as kernels/steps/rays/trace.cl takes them.
#pragma once

#include "compile/plan_builder.hpp"
#include "model/problem.hpp"

namespace clatter {

/// For a detector that `can_trace`. All but `first_view`, `pixels` and `through_phantom`.
shared::TracePlan add_trace_plan(const Problem& problem, const Source& source, const Tally& tally,
                                 PlanBuilder& builder);

/// Without an axis, unless it follows one point through its views.
Gantry gantry_of(const Problem& problem, const Tally& tally);

}  // namespace clatter
