#include "jobs/commission/commission.hpp"

#include <numeric>

#include "io/deck/deck.hpp"
#include "io/deck/machine_file.hpp"
#include "jobs/commission/leaf_keys.hpp"
#include "jobs/commission/least_squares.hpp"
#include "jobs/commission/mode_knobs.hpp"
#include "jobs/commission/scan_model.hpp"
#include "jobs/commission/wedge_fit.hpp"
#include "model/linac/tank_dose.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::optional<double> nominal_energy(const std::string& mode) {
  return parse_number(mode.substr(0, mode.find_first_not_of("0123456789.")));
}

Node with_only(const Commissioning& job, Node mode) {
  Node machine = job.start;
  machine.set("modes", empty_map()).set(job.mode, std::move(mode));
  forget_other_modes(machine);
  return machine;
}

Node fitted_open_beam(const Commissioning& job, const PencilKernels& kernels,
                      const std::vector<Scan>& scans) {
  Node start = *job.start.find("modes")->find(job.mode);
  start.set("photons_per_mu", scalar_node("1"));  // scans have scales of their own
  const auto residuals = [&](const std::vector<double>& knobs) {
    const Machine machine = machine_of(with_only(job, turned_mode(start, knobs)), {});
    const TankDose model(kernels, machine, machine.modes.at(job.mode));
    std::vector<double> all = knobs;
    for (const Scan& scan : scans) add_residuals(scan, modelled(model, scan), all);
    return all;
  };
  const std::optional<std::vector<double>> knobs =
      least_squares(residuals, std::vector(knob_count(), 0.0));
  if (!knobs)
    throw InputError(fmt::format(
        "{}: the fit does not converge; check that all the scans are of this one beam", job.mode));
  Node keys = turned_mode(start, *knobs);
  // Many files do not say whether the filter was in.
  const RadialCurve fluence = machine_of(with_only(job, keys), {}).modes.at(job.mode).fluence;
  const bool unflattened = fluence.at(5) < 0.96 * fluence.at(0);
  if (unflattened != job.mode.ends_with("FFF"))
    throw InputError(fmt::format(
        "{}: the profiles are those of {} beam; name it with --mode, as in --mode {:g}{}", job.mode,
        unflattened ? "an unflattened" : "a flattened", nominal_energy(job.mode).value_or(6),
        unflattened ? "FFF" : "X"));
  return keys;
}

/// The least sum of squares may still be far from scans that no one beam can give.
void require_near_scans(const Commissioning& job, const FittedMode& fit) {
  for (std::size_t number = 0; number < job.scans.size(); ++number) {
    const Scan& scan = job.scans[number];
    const double share = passing_share(scan, fit.doses[number], 0.03, 0.3);
    if (share >= 0.8) continue;
    throw InputError(fmt::format(
        "{}: the fit does not converge on the scan \"{}\", of which {:.0f}% is within 3% and 3 mm; "
        "check its field, SSD, depth and units, and that all the scans are of this one beam",
        job.mode, scan_title(scan), 100 * share));
  }
}

/// By transport, in a box 4 cm wide about the point, over the quick model's mean there.
Estimate transport_over_model(const Commissioning& job, const Node& mode, const TankDose& model,
                              const TankPoint& point, const Engine& engine, Observer& observer) {
  const Node machine = with_only(job, mode);
  const double thickness = std::clamp(point.at[2] / 2, 1.0, 5.0);
  const double top = point.at[2] - thickness / 2;
  const Deck deck = parse_deck(
      fmt::format("histories: {}\nvariance_reduction: auto\nphysics: {{photon_cutoff: 10 keV}}\n"
                  "geometry: {{fill: water, grid: {{x: &wide {{from: -25, to: 25, bins: 100}}, z: "
                  "*wide, y: {{from: 0, to: 45, bins: 90}}}}}}\n"
                  "source: {{type: linac, machine: {}, mode: {}, monitor_units: 1, isocenter: [0, "
                  "{}, 0], jaws: {{x: [-5, 5], y: [-5, 5]}}}}\n"
                  "tallies: {{box: {{x: [-2, 2], z: [-2, 2], y: [{}, {}]}}}}\n",
                  job.histories, yaml_line(machine), yaml_line(scalar_node(job.mode)),
                  machine_of(machine, {}).source_axis_distance - point.setup.ssd, top,
                  top + thickness),
      "the calibration");
  WithoutNotes quiet(observer);
  const Result result = engine.start(deck.problem, deck.settings, {&quiet}).finish();
  double mean = 0;
  for (int cell = 0; cell < 125; ++cell) {
    const auto step = [&](int place) { return (cell / place % 5 + 0.5) / 5; };
    mean += model.at({point.setup, {2 * step(1), 2 * step(5), top + thickness * step(25)}}) / 125;
  }
  const auto [dose, error] = absolute(result, result.tallies[0]).at(0);
  return {dose / mean, error / mean};
}

}  // namespace

void add_mode(Node& machine, const std::string& mode) {
  Node& modes = *machine.find("modes");
  if (modes.find(mode)) return;
  const double energy = nominal_energy(mode).value_or(0);
  if (energy < 2 || energy > 30)
    throw InputError(
        fmt::format("the mode {} does not begin with an energy from 2 to 30 MV, as 6X and 10FFF do",
                    in_quotes(mode)));
  const auto ratio = [&](const Node& other) {
    return energy / nominal_energy(other.key).value_or(energy);
  };
  Node nearest = std::ranges::min(modes.items, {}, [&](const Node& other) {
    return std::abs(std::log(ratio(other))) +
           (other.key.ends_with("FFF") != mode.ends_with("FFF") ? 10 : 0);
  });
  std::string& top = nearest.find("spectrum")->find("top")->text;
  top = exact_quantity(ratio(nearest) * parse_quantity(top, Dimension::energy), Dimension::energy);
  nearest.remove("wedges");
  nearest.set("caution", scalar_node(uncommissioned(mode)));
  lend_leaves(machine, mode, nearest.key);
  modes.set(mode, nearest);
}

FittedMode commission(const Commissioning& job, const Engine& engine, Observer& observer) {
  const PencilKernels kernels(1.0 / 4);
  observer.note(fmt::format("{}: fitting {} scans.", job.mode, job.scans.size()));
  std::map<int, std::vector<Scan>> by_wedge;
  for (const Scan& scan : job.scans) by_wedge[wedge_angle(scan)].push_back(scan);

  FittedMode fit{*job.start.find("modes")->find(job.mode)};
  if (by_wedge.contains(0)) fit.keys = fitted_open_beam(job, kernels, by_wedge.extract(0).mapped());
  Machine machine = machine_of(with_only(job, fit.keys), {});
  if (length(machine.magnetic_field) > 0)
    observer.warn(
        "the fit knows no magnetic field; if the scans were taken in one, it takes their shift and "
        "their shorter build-up for the beam's own");
  fit.calibration_depth = calibrate(machine, machine.modes.at(job.mode), job.calibration);
  fit.keys.set("photons_per_mu",
               scalar_node(fmt::format("{:.5g}", machine.modes.at(job.mode).photons_per_mu)));
  for (const auto& [angle, scans] : by_wedge)
    fit_wedge(kernels, machine, machine.modes.at(job.mode), scans, fit.keys);

  machine = machine_of(with_only(job, fit.keys), {});
  const BeamMode& mode = machine.modes.at(job.mode);
  const TankDose model(kernels, machine, mode);
  for (const Scan& scan : job.scans) {
    const int angle = wedge_angle(scan);
    fit.doses.push_back(
        angle == 0 ? modelled(model, scan)
                   : modelled(TankDose(kernels, machine, mode, &mode.wedges.at(angle)), scan));
  }
  require_near_scans(job, fit);
  observer.note(fmt::format("{}: checking the calibration by transport.", job.mode));
  fit.check = transport_over_model(job, fit.keys, model,
                                   {{{10, 10}, job.calibration.ssd}, {0, 0, fit.calibration_depth}},
                                   engine, observer);
  return fit;
}

}  // namespace clatter
