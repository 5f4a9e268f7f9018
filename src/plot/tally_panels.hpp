// The panels that show tallies. Each takes one tally, or several to overlay.
#pragma once

#include <span>

#include "plot/plotted_tally.hpp"

namespace clatter {

using PlottedTallies = std::span<const PlottedTally>;

/// The values along one axis, through a point. One detector alone is split by scatter class.
Panel profile_panel(PlottedTallies tallies, std::size_t axis, Vector through, const View& view);

/// Per unit of energy. A mesh's is that of the cell at the point; a detector's is of all pixels.
Panel spectrum_panel(PlottedTallies tallies, Vector at, const View& view);

/// A bar for each region, or for a tally of one place. Overlaid regions are matched by name.
Panel bar_panel(PlottedTallies tallies, const View& view);

/// Slices through a mesh on one colour scale, or a detector's images.
std::vector<Panel> map_panels(const PlottedTally& tally, Vector through, const View& view);

/// The axis for the tallies' values.
PlotAxis value_axis(PlottedTallies tallies, const View& view);

}  // namespace clatter
