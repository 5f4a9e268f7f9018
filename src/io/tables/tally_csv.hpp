// A tally as CSV: one row a bin, with its place, its mean and its standard error.
#pragma once

#include <ostream>

#include "result/result.hpp"

namespace clatter {

void write_csv(std::ostream& out, const Array& tally);

}  // namespace clatter
