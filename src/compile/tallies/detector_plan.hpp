// A detector as kernels/tally/places/pixels.cl has it.
#pragma once

#include "compile/plan_builder.hpp"
#include "model/problem.hpp"

namespace clatter {

shared::DetectorPlan pack(const Detector& detector, const Problem& problem, PlanBuilder& builder);

int detector_traits(const Detector& detector, const Problem& problem, const World& world);

}  // namespace clatter
