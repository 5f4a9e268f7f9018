#include "plot/patient_panels.hpp"

#include <fmt/format.h>

namespace clatter {
namespace {

/// Keeps a line that a slice misses in the legend.
constexpr PlotPoint off_the_panel{1e5, 1e5};

/// Marching squares between the cells' centres. They end at a NaN.
std::vector<PlotPoint> level_lines(const Axis& x, const Axis& y, const std::vector<double>& values,
                                   double level) {
  std::vector<PlotPoint> points;
  for (std::size_t j = 1; j < y.bins(); ++j) {
    for (std::size_t i = 1; i < x.bins(); ++i) {
      const std::array<std::array<std::size_t, 2>, 5> corners{
          {{i - 1, j - 1}, {i, j - 1}, {i, j}, {i - 1, j}, {i - 1, j - 1}}};
      if (std::ranges::any_of(corners, [&](const auto& at) {
            return std::isnan(values[at[1] * x.bins() + at[0]]);
          }))
        continue;
      for (std::size_t side = 0, crossed = 0; side < 4; ++side) {
        const auto [a, b] = corners[side];
        const auto [c, d] = corners[side + 1];
        const double from = values[b * x.bins() + a];
        const double to = values[d * x.bins() + c];
        if ((from < level) == (to < level)) continue;
        const double share = (level - from) / (to - from);
        points.push_back({std::lerp(x.center(a), x.center(c), share),
                          std::lerp(y.center(b), y.center(d), share)});
        if (++crossed % 2 == 0) points.push_back({NAN, NAN});
      }
    }
  }
  return points;
}

template <class ValueOf>
std::vector<double> slice_values(const Grid& grid, const Slice& slice, ValueOf value_of) {
  std::vector<double> values;
  for (const std::size_t cell : cells_in(grid, slice)) values.push_back(value_of(cell));
  return values;
}

}  // namespace

Box occupied_box(const Geometry& patient) {
  std::optional<Box> box;
  const auto& [x, y, z] = patient.grid;
  for (std::size_t row = 0; row < y.bins() * z.bins(); ++row) {
    const std::span voxels = std::span(patient.voxels).subspan(row * x.bins(), x.bins());
    const auto is_matter = [&](std::uint16_t voxel) {
      return patient.palette[voxel].density > 0.3;
    };
    const auto first = std::ranges::find_if(voxels, is_matter);
    if (first == voxels.end()) continue;
    const auto end = std::find_if(voxels.rbegin(), voxels.rend(), is_matter).base();
    const Box own{
        {x.edges[first - voxels.begin()], y.edges[row % y.bins()], z.edges[row / y.bins()]},
        {x.edges[end - voxels.begin()], y.edges[row % y.bins() + 1], z.edges[row / y.bins() + 1]}};
    box = enclosing(box.value_or(own), own);
  }
  const Vector margin{2, 2, 2};
  const Box whole = bounds(patient.grid);
  Box shown = box ? Box{box->from - margin, box->to + margin} : whole;
  for (std::size_t a = 0; a < 3; ++a) {
    shown.from[a] = std::max(shown.from[a], whole.from[a]);
    shown.to[a] = std::min(shown.to[a], whole.to[a]);
  }
  return shown;
}

std::vector<std::string> side_letters(PatientAxes axes) {
  if (axes == PatientAxes::none) return {};
  if (axes == PatientAxes::lps) return {"RL", "AP", "FH"};
  return {"LR", "PA", "FH"};
}

void mark_sides(Panel& panel, const Slice& slice, PatientAxes axes) {
  if (axes == PatientAxes::none) return;
  const std::vector<std::string> ends = side_letters(axes);
  panel.y.backwards = slice.up == 1 && axes == PatientAxes::lps;
  panel.sides = {ends[slice.across][0], ends[slice.across][1],
                 ends[slice.up][panel.y.backwards ? 1 : 0],
                 ends[slice.up][panel.y.backwards ? 0 : 1]};
}

std::vector<Panel> patient_panels(const Geometry& patient, const Array& dose, double peak,
                                  Vector through) {
  const Grid& grid = patient.grid;
  const Grid mesh = dose.mesh().value();
  const Box shown = occupied_box(patient);
  std::vector<Panel> panels;
  for (const Slice& slice : slices_through(through)) {
    Panel& panel = panels.emplace_back(slice_panel(grid, slice, shown));
    mark_sides(panel, slice, dose.orientation.patient);
    panel.map->values = slice_values(grid, slice, [&](std::size_t voxel) {
      return patient.palette[patient.voxels[voxel]].density;
    });
    panel.map->palette = Palette::grey;
    panel.map->scale.range = {0, 1.8};
    panel.map->colour_bar = false;
    const bool last = panels.size() == 3;

    const std::vector<double> doses = slice_values(
        mesh, slice, [&](std::size_t bin) { return dose.is_gas(bin) ? NAN : dose.mean[bin]; });
    for (int level = 0; const int percent : {10, 30, 50, 70, 90}) {
      Series& line = panel.series.emplace_back(
          Series{last ? fmt::format("{}%: {:.3g}", percent, percent * peak / 100) : "", Mark::line,
                 first_isodose_colour - level++,
                 level_lines(mesh[slice.across], mesh[slice.up], doses, percent * peak / 100)});
      line.points.push_back(off_the_panel);
    }
    for (int colour = 0; const Structure& structure : patient.structures) {
      if (structure.runs.empty()) continue;
      const auto inside = slice_values(
          grid, slice, [&](std::size_t voxel) { return holds(structure, voxel) ? 1 : 0; });
      Series& line = panel.series.emplace_back(
          Series{last ? structure.name : "", Mark::thin_line, colour++,
                 level_lines(grid[slice.across], grid[slice.up], inside, 0.5)});
      line.points.push_back(off_the_panel);
    }
  }
  return panels;
}

}  // namespace clatter
