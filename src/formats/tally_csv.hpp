// A tally as CSV: one row a bin, with its place, its mean and its standard error.
#pragma once

#include <ostream>

#include "results/result.hpp"

namespace clatter {

void write_csv(std::ostream& out, const TallyResult& tally);

}  // namespace clatter
