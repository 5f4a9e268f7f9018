// What `variance_reduction` does for a problem. It depends on the deck alone.
#pragma once

#include "compile/beam_map.hpp"
#include "compile/plan_builder.hpp"
#include "compile/scene_tables.hpp"

namespace clatter {

/// Settles `auto` for the first tally, drops what cannot apply, and tells the observer.
VarianceReduction choose_variance_reduction(const Problem& problem, const VarianceReduction& asked,

                                            const SourceEnergies& energies, Observer& observer);

/// The tallies, with those that the methods sample marked so.
std::vector<Tally> sampled_tallies(const Problem& problem, const VarianceReduction& methods);

/// Empty unless electrons play roulette.
BeamMap map_for_roulette(const Problem& problem, const VarianceReduction& methods);

shared::RouletteSetup add_roulette_plan(const BeamMap& map, const VarianceReduction& methods,
                                        PlanBuilder& builder);

}  // namespace clatter
