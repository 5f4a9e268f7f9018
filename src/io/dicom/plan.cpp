#include "io/dicom/plan.hpp"

#include <fmt/core.h>

#include <cstring>

#include "io/dicom/images.hpp"
#include "io/dicom/tags.hpp"
#include "support/text.hpp"

namespace clatter::dicom {
namespace {

const Dataset& beam_numbered(const Dataset& plan, int number) {
  for (const Dataset& beam : plan.items(tag::beams)) {
    if (beam.number(tag::beam_number) == number) return beam;
  }
  plan.fail(fmt::format("a fraction group names beam {}, which the plan lacks", number));
}

/// These angles are binary floats.
bool is_tilted(const Dataset& point, Tag angle) {
  const auto found = point.elements.find(angle.number);
  float degrees = 0;
  if (found != point.elements.end() && found->second.bytes.size() == sizeof degrees)
    std::memcpy(&degrees, found->second.bytes.data(), sizeof degrees);
  return std::abs(std::remainder(degrees, 360)) > 0.05;
}

class BeamReader {
 public:
  BeamReader(const Dataset& beam, const Machine& machine) : beam_(beam), machine_(machine) {}

  Beam read(double monitor_units) {
    require_modelled();
    read_devices();
    const std::vector<Dataset>& points = beam_.items(tag::control_points);
    if (points.size() < 2 ||
        beam_.number(tag::control_point_count) != static_cast<double>(points.size()))
      fail("lacks some of its control points");
    Beam beam{.mode = mode_of(points[0]),
              .isocenter = points[0].point(tag::isocenter),
              .leaf_boundaries = boundaries_};
    const double last_weight =
        beam_.number(tag::final_weight, points.back().number(tag::cumulative_weight, 1));
    if (last_weight <= 0) fail("has no final meterset weight");
    ControlPoint now;
    for (const Dataset& point : points) {
      const bool first = beam.points.empty();
      require_modelled(point, points[0]);
      const double before = now.monitor_units;
      const double weight = points.size() == 2
                                ? point.number(tag::cumulative_weight, first ? 0 : last_weight)
                                : point.number(tag::cumulative_weight);
      now.monitor_units = monitor_units * weight / last_weight;
      if (now.monitor_units < before) fail("has meterset weights that fall");
      turn(point, first, now);
      for (const Dataset& device : point.items(tag::device_positions)) move(device, now);
      if (boundaries_ && now.leaves.empty()) fail("does not say where its leaves start");
      beam.points.push_back(now);
    }
    if (leaves_along_y_) turn_leaves_to_x(beam);
    return beam;
  }

 private:
  [[noreturn]] void fail(const std::string& what) const {
    beam_.fail(fmt::format("beam {} {}", beam_.text(tag::beam_number), what));
  }
  [[noreturn]] void refuse(const std::string& what) const {
    fail(fmt::format("has {}, which clatter does not model; leave it out with `beams`", what));
  }

  void require_modelled() const {
    if (const std::string kind = beam_.text(tag::radiation_type); kind != "PHOTON")
      refuse(lowercase(kind) + "s");
    for (const auto& [count, what] : {std::pair{tag::wedges, "a wedge"},
                                      {tag::blocks, "a block"},
                                      {tag::boli, "a bolus"},
                                      {tag::compensators, "a compensator"}}) {
      if (beam_.number(count, 0) > 0) refuse(what);
    }
    if (beam_.has(tag::applicators)) refuse("an applicator or a cone");
    if (beam_.text(tag::dosimeter_unit) == "MINUTE") refuse("a time in place of monitor units");
    const double distance =
        beam_.number(tag::source_axis_distance, 10 * machine_.source_axis_distance) / 10;
    if (std::abs(distance - machine_.source_axis_distance) > 0.05) {
      fail(fmt::format("has its target {:g} cm from the axis, and the machine {:g} cm", distance,
                       machine_.source_axis_distance));
    }
  }

  void require_modelled(const Dataset& point, const Dataset& first) const {
    if (is_tilted(point, tag::couch_pitch) || is_tilted(point, tag::couch_roll) ||
        is_tilted(point, tag::gantry_pitch))
      refuse("a pitch or a roll");
    if (std::abs(std::remainder(point.number(tag::eccentric_angle, 0), 360)) > 0.05)
      refuse("a turn of the table top");
    if (point.has(tag::isocenter) &&
        length(point.point(tag::isocenter) - first.point(tag::isocenter)) > 0.01)
      refuse("a moving isocentre");
    if (point.has(tag::nominal_energy) &&
        point.number(tag::nominal_energy) != first.number(tag::nominal_energy))
      refuse("a change of energy");
  }

  [[nodiscard]] std::string mode_of(const Dataset& first) const {
    std::string mode = fmt::format("{:g}X", first.number(tag::nominal_energy));
    for (const Dataset& fluence : beam_.items(tag::fluence_modes)) {
      if (fluence.text(tag::fluence_mode) == "NON_STANDARD")
        mode.replace(mode.size() - 1, 1, fluence.text(tag::fluence_mode_id));
    }
    if (machine_.modes.contains(mode)) return mode;
    std::vector<std::string> known;
    for (const auto& [name, own] : machine_.modes) known.push_back(name);
    fail(fmt::format("needs the mode {}, and the machine has {}", mode, listed(known)));
  }

  void read_devices() {
    for (const Dataset& device : beam_.items(tag::devices)) {
      const std::string type = device.text(tag::device_type);
      if (!type.starts_with("MLC")) continue;
      if (boundaries_ || type.size() != 4) refuse("a second layer of leaves");
      leaves_along_y_ = type == "MLCY";
      boundaries_ = Axis{device.numbers(tag::leaf_boundaries)};
      for (double& edge : boundaries_->edges) edge /= 10;
      if (boundaries_->edges.size() < 2 ||
          std::ranges::adjacent_find(boundaries_->edges, std::greater_equal{}) !=
              boundaries_->edges.end())
        fail("has leaf boundaries that do not rise");
    }
  }

  /// A point's direction says how the gantry goes on to the next.
  void turn(const Dataset& point, bool first, ControlPoint& now) {
    for (const auto& [which, angle] : {std::pair{tag::gantry_angle, &now.gantry},
                                       {tag::collimator_angle, &now.collimator},
                                       {tag::couch_angle, &now.couch}}) {
      if (!first && !point.has(which)) continue;
      double change = std::remainder(point.number(which) - *angle, 360);
      // One segment alone that ends where it starts is a full turn.
      const bool may_be_full = beam_.items(tag::control_points).size() == 2;
      if (angle == &now.gantry && (change * direction_ < -0.01 || (may_be_full && change == 0)))
        change += 360 * direction_;
      *angle += change;
    }
    const std::string direction = point.text(tag::gantry_direction);
    if (!direction.empty()) direction_ = direction == "CW" ? 1 : direction == "CC" ? -1 : 0;
  }

  void move(const Dataset& device, ControlPoint& now) const {
    const std::string type = device.text(tag::device_type);
    const bool leaves = type.starts_with("MLC");
    if (leaves && !boundaries_) fail("moves leaves that it does not describe");
    if (!leaves && type != "X" && type != "Y" && type != "ASYMX" && type != "ASYMY")
      refuse("a collimator of type " + in_quotes(type));
    const std::size_t pairs = leaves ? boundaries_->bins() : 1;
    const std::vector<double> mm = device.numbers(tag::leaf_positions, 2 * pairs);
    std::vector<Opening> openings;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      if (mm[pair] > mm[pairs + pair] + 0.1) fail("has leaves or jaws that cross");
      openings.push_back({mm[pair] / 10, std::max(mm[pair], mm[pairs + pair]) / 10});
    }
    if (leaves) {
      now.leaves = std::move(openings);
    } else {
      now.jaws[type.back() == 'X' ? 0 : 1] = openings[0];
    }
  }

  /// The same field from a collimator that is turned by 90 degrees more: x' = y and y' = -x.
  static void turn_leaves_to_x(Beam& beam) {
    std::vector<double>& edges = beam.leaf_boundaries->edges;
    std::ranges::reverse(edges);
    for (double& edge : edges) edge = -edge;
    for (ControlPoint& point : beam.points) {
      point.collimator += 90;
      point.jaws = {point.jaws[1], {-point.jaws[0][1], -point.jaws[0][0]}};
      std::ranges::reverse(point.leaves);
    }
  }

  const Dataset& beam_;
  const Machine& machine_;
  std::optional<Axis> boundaries_;
  bool leaves_along_y_ = false;
  int direction_ = 0;
};

}  // namespace

std::vector<FractionGroup> fraction_groups(const Dataset& plan) {
  if (plan.has(tag::application_setups))
    plan.fail("this is a brachytherapy plan, which clatter does not model");
  if (plan.has(tag::ion_beams))
    plan.fail("this is a plan of protons or ions, which clatter does not model");
  std::vector<FractionGroup> groups;
  for (const Dataset& item : plan.items(tag::fraction_groups)) {
    FractionGroup group{
        static_cast<int>(item.number(tag::fraction_group_number)),
        static_cast<std::uint64_t>(std::clamp(item.number(tag::fractions_planned, 0), 0.0, 1e4))};
    for (const Dataset& reference : item.items(tag::referenced_beams)) {
      const int number = static_cast<int>(reference.number(tag::referenced_beam));
      const std::string delivery = beam_numbered(plan, number).text(tag::delivery_type);
      if (delivery == "SETUP" || delivery.ends_with("PORTFILM")) continue;
      if (!reference.has(tag::beam_meterset))
        plan.fail(fmt::format(
            "beam {} has no monitor units; export the plan once its dose is calculated", number));
      if (reference.number(tag::beam_meterset) > 0)
        group.beams[number] = reference.number(tag::beam_meterset);
    }
    if (!group.beams.empty()) groups.push_back(std::move(group));
  }
  if (groups.empty()) plan.fail("no fraction group has a beam that treats");
  return groups;
}

std::vector<Beam> read_beams(const Dataset& plan, const FractionGroup& group,
                             const Machine& machine, PatientPosition position) {
  std::vector<Beam> beams;
  for (const auto& [number, monitor_units] : group.beams) {
    const Dataset& item = beam_numbered(plan, number);
    Beam& beam = beams.emplace_back(BeamReader(item, machine).read(monitor_units));
    beam.position = position;
    const std::vector<Dataset>& setups = plan.items(tag::patient_setups);
    for (const Dataset& setup : setups) {
      const bool own = setups.size() == 1 || setup.text(tag::patient_setup_number) ==
                                                 item.text(tag::referenced_patient_setup);
      if (own && setup.has(tag::patient_position)) beam.position = patient_position(setup);
    }
  }
  return beams;
}

}  // namespace clatter::dicom
