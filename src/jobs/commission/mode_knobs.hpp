// The values of a mode that a fit may change. Each knob is 0 for the mode as it was, and 1 for a
// change by which real machines commonly differ: so the knobs are also the fit's prior.
#pragma once

#include <vector>

#include "support/keys/node.hpp"

namespace clatter {

std::size_t knob_count();

/// `mode` has been read once, so that it is known to be whole.
Node turned_mode(Node mode, const std::vector<double>& knobs);

}  // namespace clatter
