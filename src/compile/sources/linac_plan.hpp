// A linac's beams as kernels/source/linac.cl samples them.
#pragma once
#include "compile/plan_builder.hpp"
#include "model/linac/delivery.hpp"

namespace clatter {

shared::LinacPlan pack(const Delivery& delivery, PlanBuilder& builder);

}  // namespace clatter
