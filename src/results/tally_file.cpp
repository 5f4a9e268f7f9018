#include "results/tally_file.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {

namespace {

constexpr std::array mesh_axis_names{"x", "y", "z"};
constexpr std::array pixel_axis_names{"u", "v"};

hdf5::Node with_units(hdf5::Node dataset, std::string_view units) {
  dataset.set_text("units", units);
  return dataset;
}

hdf5::Node as_scale(hdf5::Node dataset) {
  dataset.make_scale();
  return dataset;
}

/// Writes the edges and the centres, and returns the centres. The edges are a scale that is
/// attached to nothing, so that netCDF readers give them a dimension of their own.
hdf5::Node write_axis(const hdf5::Node& group, const std::string& name, const Axis& axis,
                      std::string_view units) {
  std::vector<double> centers(axis.bins());
  for (std::size_t bin = 0; bin < centers.size(); ++bin) centers[bin] = axis.center(bin);
  as_scale(with_units(group.add_numbers(name + "_edges", axis.edges), units));
  return as_scale(with_units(group.add_numbers(name, centers), units));
}

/// Returns the scale of each dimension, in order.
std::vector<hdf5::Node> write_dimensions(const hdf5::Node& group, const TallyResult& tally) {
  std::vector<hdf5::Node> scales;
  if (tally.energy_bins) scales.push_back(write_axis(group, "energy", *tally.energy_bins, "MeV"));
  switch (tally.type) {
    case TallyType::mesh:
      for (const std::size_t i : {2, 1, 0}) {
        scales.push_back(write_axis(group, mesh_axis_names[i], tally.mesh[i], "cm"));
      }
      break;
    case TallyType::regions:
      scales.push_back(as_scale(group.add_texts("names", tally.names)));
      scales.back().attach_as_scale(with_units(group.add_numbers("mass", tally.masses), "g"), 0);
      scales.back().attach_as_scale(with_units(group.add_numbers("volume", tally.volumes), "cm3"),
                                    0);
      break;
    case TallyType::detector:
      scales.push_back(as_scale(
          group.add_texts("scatter", {scatter_class_names.begin(), scatter_class_names.end()})));
      for (const std::size_t i : {1, 0}) {
        scales.push_back(write_axis(group, pixel_axis_names[i], tally.pixels[i], "cm"));
      }
      break;
  }
  return scales;
}

Axis read_edges(const hdf5::Node& group, const std::string& name) {
  const hdf5::Node dataset = group[name + "_edges"];
  Axis axis{dataset.numbers()};
  const auto not_rising = [](double low, double high) { return !(low < high); };
  if (axis.edges.size() < 2 || !std::isfinite(axis.to() - axis.from()) ||
      std::adjacent_find(axis.edges.begin(), axis.edges.end(), not_rising) != axis.edges.end()) {
    dataset.fail("the edges do not rise");
  }
  return axis;
}

std::vector<double> read_bins(const hdf5::Node& dataset, const hdf5::Shape& shape) {
  if (dataset.shape() != shape) dataset.fail("its shape is not that of the tally's bins");
  return dataset.numbers();
}

}  // namespace

void write_tally(const hdf5::Node& tallies, const TallyResult& tally) {
  const hdf5::Node group = tallies.add_group(tally.name);
  group.set_text("type", name_of(tally.type));
  group.set_text("score", name_of(tally.score));
  if (tally.orientation != Orientation{}) {
    group.set_text("phantom_axes", orientation_text(tally.orientation));
  }
  const std::vector<hdf5::Node> scales = write_dimensions(group, tally);
  for (const auto& [name, values] : {std::pair{"mean", &tally.mean}, {"stderr", &tally.error}}) {
    const hdf5::Node dataset =
        with_units(group.add_array<double>(name, *values, tally.shape()), tally.units);
    for (std::size_t i = 0; i < scales.size(); ++i) scales[i].attach_as_scale(dataset, i);
  }
}

TallyResult read_tally(const hdf5::Node& tallies, const std::string& name) {
  const hdf5::Node group = tallies[name];
  TallyResult tally{.name = name,
                    .type = word_attribute<TallyType>(group, "type"),
                    .score = word_attribute<Score>(group, "score"),
                    .units = group["mean"].text_attribute("units")};
  switch (tally.type) {
    case TallyType::mesh:
      for (std::size_t i = 0; i < 3; ++i) tally.mesh[i] = read_edges(group, mesh_axis_names[i]);
      break;
    case TallyType::regions:
      tally.names = group["names"].texts();
      if (tally.names.empty()) group.fail("it has no regions");
      tally.masses = read_bins(group["mass"], {tally.names.size()});
      tally.volumes = read_bins(group["volume"], {tally.names.size()});
      break;
    case TallyType::detector:
      for (std::size_t i = 0; i < 2; ++i) tally.pixels[i] = read_edges(group, pixel_axis_names[i]);
      break;
  }
  if (group.has_attribute("phantom_axes")) {
    const auto orientation = parse_orientation(group.text_attribute("phantom_axes"));
    if (!orientation) group.fail("its phantom_axes are not as in \"lps +x +y +z\"");
    tally.orientation = *orientation;
  }
  if (group.has("energy_edges")) tally.energy_bins = read_edges(group, "energy");
  tally.mean = read_bins(group["mean"], tally.shape());
  tally.error = read_bins(group["stderr"], tally.shape());
  return tally;
}

}  // namespace clatter
