// Slices of meshes, and images of detectors.
#include <algorithm>

#include "analysis/reference_dose.hpp"
#include "app/plot/patient_panels.hpp"
#include "app/plot/tally_panels.hpp"

namespace clatter {

namespace {

void set_colour_scale(ColourMap& map, const PlottedTally& plotted, double top, const View& view) {
  if (top <= 0) top = 1;
  if (view.normalization == Normalization::max) {
    for (double& value : map.values) value *= 100 / top;
    top = 100;
  }
  map.scale = value_axis({&plotted, 1}, view);
  map.scale.range = {view.spacing == Spacing::linear ? 0 : 1e-4 * top, top};
}

std::vector<Panel> detector_images(const PlottedTally& plotted, const View& view) {
  const Grid grid = plotted.grid();
  std::vector<Panel> panels;
  for (const auto& [title, first, end] :
       {std::tuple{"all", 0, 4}, {"unscattered", 0, 1}, {"scattered", 1, 4}}) {
    Panel panel = slice_panel(grid, {}, bounds(grid), plotted.axis_names());
    panel.title = title;
    panel.map->palette = Palette::grey;
    for (std::size_t pixel = 0; pixel < plotted.places(); ++pixel) {
      double sum = 0;
      for (int kind = first; kind < end; ++kind) sum += plotted.at(pixel, kind).mean;
      panel.map->values.push_back(sum);
    }
    set_colour_scale(*panel.map, plotted, std::ranges::max(panel.map->values), view);
    panels.push_back(std::move(panel));
  }
  return panels;
}

}  // namespace

std::vector<Panel> map_panels(const PlottedTally& tally, Vector through, const View& view) {
  const Grid grid = tally.grid();
  std::vector<Panel> panels;
  for (const Slice& slice : slices_through(through)) {
    if (grid[slice.across].bins() == 1 || grid[slice.up].bins() == 1) continue;
    if (tally.classes() == scatter_class_names.size()) return detector_images(tally, view);
    Panel& panel = panels.emplace_back(slice_panel(grid, slice, bounds(grid), tally.axis_names()));
    mark_sides(panel, slice, tally.tally.orientation.patient);
    for (const std::size_t cell : cells_in(grid, slice)) {
      panel.map->values.push_back(tally.at(cell).mean);
    }
  }
  if (panels.empty()) return panels;
  const double top =
      reference_dose(tally.energies() ? summed(tally.tally, "energy") : tally.tally).value;
  for (Panel& panel : panels) {
    set_colour_scale(*panel.map, tally, top, view);
    panel.map->colour_bar = &panel == &panels.back();
  }
  return panels;
}

}  // namespace clatter
