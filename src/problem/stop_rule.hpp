// When a run may end before its histories are used up: whichever of the two comes first.
#pragma once

#include <cstddef>
#include <optional>

namespace clatter {

struct StopRule {
  std::optional<double> relative_error;  // a fraction: 0.01 for 1%
  std::size_t tally = 0;                 // the one judged: an index into Problem::tallies
  std::optional<double> seconds;
};

}  // namespace clatter
