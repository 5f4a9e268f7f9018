// The sources as kernels/source/ samples them.
#pragma once

#include "compile/plan_builder.hpp"
#include "model/problem.hpp"

namespace clatter {

shared::SourceSetup add_source_plans(const Problem& problem, PlanBuilder& builder,
                                     shared::Features& features);

}  // namespace clatter
