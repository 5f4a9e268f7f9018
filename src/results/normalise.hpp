// Turns a run's integer sums into values per source particle, in physical units.
#pragma once

#include <array>
#include <cstddef>

#include "problem/problem.hpp"
#include "results/result.hpp"
#include "results/sums.hpp"

namespace clatter {

/// The number of entries in a problem's Sums.
std::size_t sum_count(const Problem& problem);

std::array<Estimate, total_count> normalised_totals(const Sums& sums, const Quanta& quanta);

/// The tally at `index` in the problem. A bin without mass has no dose, nor one without volume a
/// fluence: both are 0.
TallyResult normalised_tally(const Problem& problem, std::size_t index, const Sums& sums,
                             const Quanta& quanta);

}  // namespace clatter
