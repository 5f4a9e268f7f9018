#include "validate/bin_axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

BinAxis measured_axis(const std::string& name, const Axis& edges, Dimension dimension) {
  BinAxis axis{name, dimension};
  for (std::size_t i = 0; i < edges.bins(); ++i) {
    const double centre = edges.center(i);
    axis.centres.push_back(centre);
    axis.labels.push_back(dimension == Dimension::energy
                              ? energy_text(centre)
                              : fmt::format("{} {:.4g} cm", name, centre));
  }
  return axis;
}

BinAxis named_axis(const std::string& name, const std::vector<std::string>& labels) {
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
  BinAxis rings = named_axis("ring", labels);
  for (std::size_t bin = 0; bin < x.slot_of_bin.size(); ++bin) {
    const double distance =
        std::max(std::abs(x.centres[x.slot_of_bin[bin]]), std::abs(y.centres[y.slot_of_bin[bin]]));
    rings.slot_of_bin.push_back(std::lower_bound(outer.begin(), outer.end() - 1, distance) -
                                outer.begin());
  }
  return rings;
}

}  // namespace

std::vector<BinAxis> bin_axes(const TallyResult& tally) {
  std::vector<BinAxis> axes;  // the fastest first
  switch (tally.type) {
    case TallyType::mesh:
      axes = {measured_axis("x", tally.mesh[0], Dimension::length),
              measured_axis("y", tally.mesh[1], Dimension::length),
              measured_axis("z", tally.mesh[2], Dimension::length)};
      break;
    case TallyType::regions:
      axes = {named_axis("region", tally.names)};
      break;
    case TallyType::detector:
      axes = {measured_axis("u", tally.pixels[0], Dimension::length),
              measured_axis("v", tally.pixels[1], Dimension::length),
              named_axis("scatter", {scatter_class_names.begin(), scatter_class_names.end()})};
      break;
  }
  if (tally.energy_bins) {
    axes.push_back(measured_axis("energy", *tally.energy_bins, Dimension::energy));
  }

  std::size_t stride = 1;
  for (BinAxis& axis : axes) {
    for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
      axis.slot_of_bin.push_back(bin / stride % axis.labels.size());
    }
    stride *= axis.labels.size();
  }
  if (tally.type == TallyType::mesh && tally.mesh[0].to() > 0) {
    axes.push_back(ring_axis(tally.mesh[0], axes[0], axes[1]));
  }
  return axes;
}

}  // namespace clatter
