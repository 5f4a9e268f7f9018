// The sources as kernels/source/ samples them.
#pragma once

#include "model/problem.hpp"

namespace clatter {

shared::SourceSetup add_source_plans(const Problem& problem, PlanBuilder& builder);

}  // namespace clatter
