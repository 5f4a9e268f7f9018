// The picture of a tally, or of several overlaid.
#pragma once

#include "plot/tally_panels.hpp"

namespace clatter {

/// Throws InputError for tallies that cannot share axes.
Figure tally_figure(PlottedTallies tallies, const View& view);

}  // namespace clatter
