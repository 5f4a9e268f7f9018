#include "io/deck/machine_file.hpp"

#include <fmt/core.h>

#include "io/deck/sections.hpp"
#include "io/deck/yaml.hpp"
#include "model/figures.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

constexpr double sigma_per_width = 0.4246609;  // of a Gaussian, by its full width at half maximum

double within_range(const Value& value, Dimension dimension, double least, double most) {
  const double number = value.quantity(dimension);
  if (number < least || number > most)
    value.fail(fmt::format("give a value from {:g} to {:g}", least, most));
  return number;
}

RadialCurve read_radial_curve(const Value& list, double least, double most) {
  RadialCurve curve{{}};
  for (const Value& row : list.items()) {
    const std::vector<Value> pair = row.items(2, "[10, 1.05], a radius and its value");
    const double radius = pair[0].not_negative(Dimension::length);
    if (!curve.points.empty() && radius <= curve.points.back()[0])
      pair[0].fail("the radii must rise");
    curve.points.push_back({radius, within_range(pair[1], Dimension::fraction, least, most)});
  }
  if (curve.points.empty()) list.fail("give at least one row, such as [0, 1]");
  return curve;
}

/// Equal bins from 0 to the top, behind so much more iron, or less.
Spectrum read_target_spectrum(const Value& map) {
  map.allow({"top", "photons", "iron"});
  const double top = read_transported_energy(map.at("top", "6 MeV"));
  const std::vector<Value> bins = map.at("photons", "[1, 4, 3, 2, 1]").items();
  const Material iron = builtin_material("iron").value();
  const double thickness = within_range(map.get("iron", "0"), Dimension::length, -10, 20);
  Spectrum spectrum;
  for (const Value& bin : bins) {
    const double low = top * spectrum.size() / bins.size();
    const double high = top * (spectrum.size() + 1) / bins.size();
    // Nothing much softer gets through a target.
    const double from = std::max(low, std::min(0.1, high / 2));
    const double passed =
        std::exp(-thickness * iron.density * mass_attenuation(iron, (from + high) / 2).total());
    spectrum.push_back({from, high, passed * bin.not_negative(Dimension::number)});
  }
  normalize_spectrum(spectrum, lowest_energy);
  if (spectrum.empty()) map.fail("no bin has any photons");
  return spectrum;
}

/// One full width at half maximum, or one each for x and y.
std::array<double, 2> read_sigmas(const Value& width, double most) {
  const std::vector<Value> both =
      width.is_list() ? width.items(2, "[2 mm, 1 mm]") : std::vector{width, width};
  return {sigma_per_width * within_range(both[0], Dimension::length, 0, most),
          sigma_per_width * within_range(both[1], Dimension::length, 0, most)};
}

HeadSource read_wide_source(const Value& map, const Machine& machine) {
  const double nearest =
      std::min({machine.leaves.distance, machine.jaw_distances[0], machine.jaw_distances[1]});
  return {within_range(map.at("share", "10%"), Dimension::fraction, 0, 1),
          within_range(map.at("distance", "11"), Dimension::length, 0, 0.9 * nearest),
          read_sigmas(map.at("width", "4"), 50)};
}

BeamMode read_mode(const Value& map, const Machine& machine) {
  map.allow({"spectrum", "focal_spot", "fluence", "softening", "head_scatter", "electrons",
             "backscatter", "photons_per_mu"});
  BeamMode mode;
  mode.target.spectrum =
      read_target_spectrum(map.at("spectrum", "{top: 6 MeV, photons: [1, 4, 3, 2, 1]}"));
  mode.target.sigma = read_sigmas(map.at("focal_spot", "1.5 mm"), 2);
  mode.backscatter = within_range(map.get("backscatter", "0"), Dimension::fraction, 0, 0.2);
  mode.fluence = read_radial_curve(map.at("fluence", "[[0, 1], [20, 1.05]]"), 0, 10);
  mode.softening = read_radial_curve(map.at("softening", "[[0, 1], [20, 0.8]]"), 0.1, 1);
  if (const auto photons = map.find("photons_per_mu"))
    mode.photons_per_mu = photons->positive(Dimension::number);

  const Value scatter = map.at("head_scatter", "{share: 10%, distance: 11, width: 4, energy: 60%}");
  scatter.allow({"share", "distance", "width", "energy"});
  mode.scatter = read_wide_source(scatter, machine);
  const double softer = within_range(scatter.at("energy", "60%"), Dimension::fraction, 0.1, 1);
  for (const SpectrumBin& bin : mode.target.spectrum)
    mode.scatter.spectrum.push_back({softer * bin.low, softer * bin.high, bin.weight});

  const Value electrons =
      map.at("electrons", "{share: 0.2%, distance: 11, width: 6, energy: 1.3 MeV}");
  electrons.allow({"share", "distance", "width", "energy"});
  mode.electrons = read_wide_source(electrons, machine);
  const double mean = read_transported_energy(electrons.at("energy", "1.3 MeV"));
  for (const SpectrumBin& bin : mode.target.spectrum) {
    mode.electrons.spectrum.push_back({bin.low, bin.high,
                                       std::exp(-bin.low / mean) - std::exp(-bin.high / mean), 0,
                                       ParticleKind::electron});
  }
  normalize_spectrum(mode.electrons.spectrum, lowest_energy);
  if (mode.electrons.spectrum.empty())
    electrons.fail("its energy is far under the spectrum's first bin");
  return mode;
}

Machine read_machine_keys(const Value& root) {
  root.allow({"source_axis_distance", "jaw_distances", "leaves", "modes"});
  Machine machine{
      within_range(root.get("source_axis_distance", "100"), Dimension::length, 20, 500)};
  const auto distance = [&](const Value& value) {
    return within_range(value, Dimension::length, 5, 0.9 * machine.source_axis_distance);
  };
  const std::vector<Value> jaws =
      root.at("jaw_distances", "[40, 32]").items(2, "[40, 32], for x and y");
  machine.jaw_distances = {distance(jaws[0]), distance(jaws[1])};

  const Value leaves = root.at("leaves", "{distance: 51, transmission: 1.5%, gap: 1.6 mm, ...}");
  leaves.allow({"distance", "transmission", "gap", "tongue", "boundaries"});
  machine.leaves = {distance(leaves.at("distance", "51")),
                    within_range(leaves.at("transmission", "1.5%"), Dimension::fraction, 1e-6, 0.5),
                    within_range(leaves.at("gap", "1.6 mm"), Dimension::length, 0, 1),
                    within_range(leaves.at("tongue", "0.3 mm"), Dimension::length, 0, 0.1)};
  if (const auto boundaries = leaves.find("boundaries"))
    machine.leaves.boundaries = read_axis(*boundaries);
  for (const Value& entry : root.at("modes", "{6X: ...}").entries())
    machine.modes[entry.key()] = read_mode(entry, machine);
  return machine;
}

}  // namespace

Node machine_tree(const std::filesystem::path& path) {
  return path == "generic" ? parse_yaml(embedded_file("data/machines/generic.yaml"), path)
                           : parse_yaml(read_file(path, max_yaml_bytes), path);
}

Machine machine_of(Node tree, const std::filesystem::path& path) {
  Document document{path};
  return read_machine_keys(Value(tree, document));
}

std::string read_mode_name(const Value& map, const Machine& machine) {
  std::vector<std::string> modes;
  for (const auto& [name, mode] : machine.modes) modes.push_back(name);
  return modes[map.at("mode", "6X").choice(modes)];
}

Machine read_machine(const Value& name) {
  const auto read = [](const std::filesystem::path& path) {
    return machine_of(machine_tree(path), path);
  };
  if (name.is_map()) return read_machine_keys(name);
  if (!name.is("generic")) return name.read_file(read);
  name.rewrite("generic");
  name.note_once(
      "the generic linac is not your machine: its beams may be a few percent off, and its leaves "
      "up to 20% in a modulated plan");
  return read("generic");
}

bool are_generic(const Leaves& leaves) {
  static const Leaves generic = machine_of(machine_tree("generic"), "generic").leaves;
  return leaves.transmission == generic.transmission && leaves.gap == generic.gap;
}

}  // namespace clatter
