// A gantry as kernels/source/rotation.cl turns it.
#pragma once
#include "compile/plan_builder.hpp"
#include "model/sources/rotation.hpp"

namespace clatter {

shared::RotationPlan pack(const Rotation& rotation, PlanBuilder& builder);

/// Each turn, with an arc of this many radians about it.
shared::Table pack_stops(const std::vector<Turn>& turns, double arc, PlanBuilder& builder);

}  // namespace clatter
