// Settles `electrons: auto` and `electron_cutoff: auto`, from the geometry and the sources alone:
// a tally never changes the physics.
#pragma once

#include <optional>

#include "physics/charged_tables.hpp"
#include "problem/problem.hpp"
#include "support/progress.hpp"

namespace clatter {

/// None where electrons are absorbed locally. Says what it chose and why, and warns where local
/// absorption was asked for but electrons outrun the voxels.
std::optional<ChargedLimits> choose_electron_transport(const Problem& problem, double highest,
                                                       Progress& progress);

}  // namespace clatter
