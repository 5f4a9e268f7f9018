#include "jobs/commission/commission.hpp"

#include <numeric>

#include "io/deck/deck.hpp"
#include "io/deck/machine_file.hpp"
#include "jobs/commission/least_squares.hpp"
#include "jobs/commission/mode_knobs.hpp"
#include "model/linac/tank_dose.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::optional<double> nominal_energy(const std::string& mode) {
  return parse_number(mode.substr(0, mode.find_first_not_of("0123456789.")));
}

Node starting_mode(const Commissioning& job) {
  const Node& modes = *job.start.find("modes");
  if (const Node* const same = modes.find(job.mode)) return *same;
  const double energy = nominal_energy(job.mode).value_or(0);
  if (energy < 2 || energy > 30)
    throw InputError(
        fmt::format("the mode {} does not begin with an energy from 2 to 30 MV, as 6X and 10FFF do",
                    in_quotes(job.mode)));
  const auto ratio = [&](const Node& other) {
    return energy / nominal_energy(other.key).value_or(energy);
  };
  Node nearest = std::ranges::min(modes.items, {}, [&](const Node& other) {
    return std::abs(std::log(ratio(other))) +
           (other.key.ends_with("FFF") != job.mode.ends_with("FFF") ? 10 : 0);
  });
  std::string& top = nearest.find("spectrum")->find("top")->text;
  top = exact_quantity(ratio(nearest) * parse_quantity(top, Dimension::energy), Dimension::energy);
  return nearest;
}

Node with_only(const Commissioning& job, Node mode) {
  Node machine = job.start;
  machine.set("modes", empty_map()).set(job.mode, std::move(mode));
  return machine;
}

/// How far each point may be from the model: by 0.5% of the peak and 0.5 mm, or 0.2% for an output.
/// A scan counts as 30 independent points at most. No detector is right near the surface.
std::vector<double> point_weights(const Scan& scan) {
  const std::size_t count = scan.doses.size();
  const double peak = std::ranges::max(scan.doses);
  std::vector<double> weights;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t from = i > 0 ? i - 1 : 0;
    const std::size_t to = std::min(i + 1, count - 1);
    const double slope = (scan.doses[to] - scan.doses[from]) /
                         std::max(scan.positions[to] - scan.positions[from], 0.01);
    weights.push_back(scan.kind == Scan::Kind::outputs ? 1 / (0.002 * peak)
                      : scan.points[i].at[2] < 0.5     ? 0
                                                       : std::sqrt(std::min(1.0, 30.0 / count)) /
                                                         std::hypot(0.005 * peak, 0.05 * slope));
  }
  return weights;
}

/// Scaled to the scan by least squares.
std::vector<double> modelled(const TankDose& model, const Scan& scan,
                             const std::vector<double>& weights) {
  std::vector<double> doses;
  double products = 0;
  double squares = 1e-300;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double dose = doses.emplace_back(model.at(scan.points[i], scan.detector_radius));
    products += weights[i] * weights[i] * dose * scan.doses[i];
    squares += weights[i] * weights[i] * dose * dose;
  }
  for (double& dose : doses) dose *= products / squares;
  return doses;
}

/// The least sum of squares may still be far from scans that no one beam can give.
void require_near_scans(const Commissioning& job, const FittedMode& fit) {
  for (std::size_t number = 0; number < job.scans.size(); ++number) {
    const Scan& scan = job.scans[number];
    const double share =
        passing_share(scan, fit.doses[number], 0.03, scan.kind == Scan::Kind::outputs ? 1e-3 : 0.3);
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

FittedMode commission(const Commissioning& job, const Engine& engine, Observer& observer) {
  const Node start = starting_mode(job);
  const auto machine_with = [&](const Node& mode) { return machine_of(with_only(job, mode), {}); };
  const PencilKernels kernels(1.0 / 4);

  observer.note(fmt::format("{}: fitting {} scans.", job.mode, job.scans.size()));
  const auto residuals = [&](const std::vector<double>& knobs) {
    const Machine machine = machine_with(turned_mode(start, knobs));
    const TankDose model(kernels, machine, machine.modes.at(job.mode));
    std::vector<double> all = knobs;
    for (const Scan& scan : job.scans) {
      const std::vector<double> weights = point_weights(scan);
      const std::vector<double> doses = modelled(model, scan, weights);
      for (std::size_t i = 0; i < doses.size(); ++i)
        all.push_back((doses[i] - scan.doses[i]) * weights[i]);
    }
    return all;
  };
  const std::optional<std::vector<double>> knobs =
      least_squares(residuals, std::vector(knob_count(), 0.0));
  if (!knobs)
    throw InputError(fmt::format(
        "{}: the fit does not converge; check that all the scans are of this one beam", job.mode));
  FittedMode fit{turned_mode(start, *knobs)};
  Machine machine = machine_with(fit.keys);
  BeamMode& mode = machine.modes.at(job.mode);
  fit.calibration_depth = calibrate(machine, mode, job.calibration);
  fit.keys.set("photons_per_mu", scalar_node(fmt::format("{:.5g}", mode.photons_per_mu)));
  const TankDose model(kernels, machine, mode);
  for (const Scan& scan : job.scans)
    fit.doses.push_back(modelled(model, scan, point_weights(scan)));

  require_near_scans(job, fit);
  observer.note(fmt::format("{}: checking the calibration by transport.", job.mode));
  fit.check = transport_over_model(job, fit.keys, model,
                                   {{{10, 10}, job.calibration.ssd}, {0, 0, fit.calibration_depth}},
                                   engine, observer);
  return fit;
}

}  // namespace clatter
