// Everything that decides a result's bits, apart from the seed and the number of histories.
#pragma once

#include <memory>
#include <vector>

#include "model/geometry/geometry.hpp"
#include "model/run_settings.hpp"
#include "model/sources/source.hpp"
#include "model/tallies/tally.hpp"
#include "physics/settings.hpp"

namespace clatter {

struct Problem {
  std::shared_ptr<const Geometry> geometry;
  PhysicsSettings physics;
  std::vector<Source> sources;  // their weights sum to 1; those of no weight emit nothing
  std::vector<Tally> tallies;
};

/// Null where there is none.
const Tally* sparse_tally(const Problem& problem);

inline bool counts_pulses(const Problem& problem) {
  return std::ranges::count(problem.tallies, Score::pulse_height, &Tally::score) > 0;
}

/// The grid, with its surround if it has one. A surround without a box of its own reaches 1 cm
/// beyond the grid and the sources.
Box world_box(const Problem& problem);

/// Throws KeyError for what cannot run, and returns what may not be meant. Keys are a deck's.
std::vector<Fault> check(const Problem& problem, const RunSettings& settings);

}  // namespace clatter
