// Each type of source as kernels/source/ samples it.
#pragma once

#include "compile/plan_builder.hpp"
#include "model/sources/source.hpp"

namespace clatter {

/// All but its weight and its tag.
shared::SourcePlan pack(const Source& source, PlanBuilder& builder);

/// Puts another emitter into a source's plan.
void pack(const Emitter& emitter, PlanBuilder& builder, shared::SourcePlan& plan);

shared::Recorded pack(const RecordedParticle& particle);

}  // namespace clatter
