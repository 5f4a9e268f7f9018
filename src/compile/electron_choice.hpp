// Settles `electrons: auto` and `electron_cutoff: auto`, from the geometry, the sources and the
// finest tally.
#pragma once

#include <optional>

#include "model/geometry/survey.hpp"
#include "model/problem.hpp"
#include "physics/electrons/charged_tables.hpp"
#include "physics/electrons/slowing_down.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

/// What the choice takes from the geometry.
struct ElectronScales {
  explicit ElectronScales(const World& world);

  GeometrySurvey survey;
  std::optional<SlowingDown> slowing;  // in the typical medium; none in vacuum
};

/// None where electrons are absorbed locally. Says what it chose and why, and warns where local
/// absorption was asked for but electrons outrun the voxels.
std::optional<ChargedLimits> choose_electron_transport(const Problem& problem,
                                                       const ElectronScales& scales, double highest,
                                                       Observer& observer);

}  // namespace clatter
