#include "jobs/validate/bin_axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

BinAxis axis_of(const Coordinate& along) {
  BinAxis axis{along.noun(), !along.is_binned()   ? Dimension::number
                             : along.is_length()  ? Dimension::length
                             : along.is_spatial() ? Dimension::angle
                                                  : Dimension::energy};
  for (std::size_t i = 0; i < along.size; ++i) {
    axis.centres.push_back(along.position(i));
    axis.labels.push_back(along.text(i));
  }
  return axis;
}

BinAxis labelled_axis(const std::string& name, const std::vector<std::string>& labels) {
  BinAxis axis{name, Dimension::number, {}, labels};
  for (std::size_t i = 0; i < labels.size(); ++i) axis.centres.push_back(i);
  return axis;
}

/// Slots beyond the last x edge join the outermost ring.
BinAxis ring_axis(const Axis& x_edges, const BinAxis& x, const BinAxis& y) {
  std::vector<double> outer;
  std::vector<std::string> labels;
  for (const double edge : x_edges.edges) {
    if (edge <= 0) continue;
    labels.push_back(fmt::format("{:.4g} to {:.4g} cm", outer.empty() ? 0 : outer.back(), edge));
    outer.push_back(edge);
  }
  BinAxis rings = labelled_axis("ring", labels);
  for (std::size_t bin = 0; bin < x.slot_of_bin.size(); ++bin) {
    const double distance =
        std::max(std::abs(x.centres[x.slot_of_bin[bin]]), std::abs(y.centres[y.slot_of_bin[bin]]));
    rings.slot_of_bin.push_back(std::lower_bound(outer.begin(), outer.end() - 1, distance) -
                                outer.begin());
  }
  return rings;
}

}  // namespace

std::vector<BinAxis> bin_axes(const Array& tally) {
  std::vector<BinAxis> axes;  // the fastest first
  const std::size_t bins = tally.stride(tally.axes.front()) * tally.axes.front().size;
  for (auto along = tally.axes.rbegin(); along != tally.axes.rend(); ++along) {
    BinAxis& axis = axes.emplace_back(axis_of(*along));
    const std::size_t stride = tally.stride(*along);
    for (std::size_t bin = 0; bin < bins; ++bin)
      axis.slot_of_bin.push_back(bin / stride % along->size);
  }
  if (const Coordinate* x = tally.axis("x"); x && x->bins.to() > 0) {
    axes.push_back(ring_axis(x->bins, axes[0], axes[1]));
  }
  return axes;
}

}  // namespace clatter
