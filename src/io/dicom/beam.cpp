#include "io/dicom/beam.hpp"

#include <functional>
#include <set>
#include "io/dicom/plan_attributes.hpp"
#include "io/dicom/tags.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace clatter::dicom {
namespace {

constexpr double same_angle = 0.05;  // degrees

/// A part of the machine that turns. PS3.3 C.8.8.14.8 says which direction raises its angle.
struct Turning {
  const char* name;
  Tag angle, direction;
  const char* rising;
  double ControlPoint::*member;
};

constexpr std::array turning_parts{
    Turning{"gantry", tag::gantry_angle, tag::gantry_direction, "CW", &ControlPoint::gantry},
    Turning{"collimator", tag::collimator_angle, tag::collimator_direction, "CC",
            &ControlPoint::collimator},
    Turning{"couch", tag::couch_angle, tag::couch_direction, "CC", &ControlPoint::couch}};

class BeamReader {
 public:
  BeamReader(const Dataset& beam, const Machine& machine)
      : beam_(beam), points_(beam.items(tag::control_points)), machine_(machine) {}

  Beam read(double monitor_units) {
    require_modelled();
    if (points_.size() < 2 || beam_.whole(tag::control_point_count) != std::ssize(points_))
      fail("lacks some of its control points");
    require_still_patient();
    read_devices();
    Beam beam{.mode = mode(),
              .isocenter = points_[0].point(tag::isocenter),
              .leaf_boundaries = boundaries_};
    ControlPoint now;
    for (const double share : delivered_shares()) {
      now.monitor_units = monitor_units * share;
      for (const Dataset& device : points_[beam.points.size()].items(tag::device_positions))
        move(device, now);
      if (beam.points.empty()) require_every_device_placed();
      beam.points.push_back(now);
    }
    for (const Turning& part : turning_parts) turn(part, beam.points);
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
      refuse(kind.empty() ? "no RadiationType" : lowercase(kind) + "s");
    if (const std::optional<std::string> found = unmodelled_in(beam_, "beam")) refuse(*found);
    for (const auto& [count, what] : {std::pair{tag::wedges, "a wedge"},
                                      {tag::blocks, "a block"},
                                      {tag::boli, "a bolus"},
                                      {tag::compensators, "a compensator"}}) {
      if (beam_.number(count, 0) != 0) refuse(what);
    }
    for (const Tag factor : {tag::block_tray, tag::compensator_tray}) {
      if (beam_.number(factor, 1) != 1) refuse(fmt::format("a tray ({})", factor.name));
    }
    if (const std::string unit = beam_.text(tag::dosimeter_unit); !unit.empty() && unit != "MU")
      refuse(fmt::format("the PrimaryDosimeterUnit {} in place of monitor units", in_quotes(unit)));
    const double distance =
        beam_.number(tag::source_axis_distance, 10 * machine_.source_axis_distance) / 10;
    if (std::abs(distance - machine_.source_axis_distance) > 0.05) {
      fail(fmt::format("has its target {:g} cm from the axis, and the machine {:g} cm", distance,
                       machine_.source_axis_distance));
    }
  }

  /// Whether some control point gives another value than the first that gives one.
  [[nodiscard]] bool changes(Tag which, double within) const {
    std::vector<double> first;
    for (const Dataset& point : points_) {
      if (!point.has(which)) continue;
      const std::vector<double> own = point.numbers(which);
      if (first.empty()) first = own;
      if (!std::ranges::equal(own, first,
                              [&](double a, double b) { return std::abs(a - b) <= within; }))
        return true;
    }
    return false;
  }

  void require_still_patient() const {
    for (const Dataset& point : points_) {
      for (const auto& [angle, what] : {std::pair{tag::couch_pitch, "a pitch or a roll"},
                                        {tag::couch_roll, "a pitch or a roll"},
                                        {tag::gantry_pitch, "a pitch or a roll"},
                                        {tag::eccentric_angle, "a turn of the table top"}}) {
        if (std::abs(std::remainder(point.number(angle, 0), 360)) > same_angle)
          refuse(fmt::format("{} ({})", what, angle.name));
      }
    }
    for (const Tag place : {tag::table_height, tag::table_along, tag::table_across}) {
      if (changes(place, 0.1)) refuse(fmt::format("a moving table top ({})", place.name));
    }
    if (changes(tag::isocenter, 0.1)) refuse("a moving isocentre");
    if (changes(tag::nominal_energy, 0)) refuse("a change of energy");
  }

  /// Of the monitor units, at each control point.
  [[nodiscard]] std::vector<double> delivered_shares() const {
    const double whole =
        beam_.number(tag::final_weight, points_.back().number(tag::cumulative_weight, 1));
    if (whole <= 0) fail("has no final meterset weight");
    std::vector<double> shares;
    for (const Dataset& point : points_) {
      const double place = points_[0].number(tag::point_index, 0) + shares.size();
      if (point.number(tag::point_index, place) != place)
        fail("has control points that are out of order");
      const bool implied = points_.size() == 2 && !point.has(tag::cumulative_weight);
      shares.push_back(implied ? shares.size() : point.number(tag::cumulative_weight) / whole);
    }
    if (!std::ranges::is_sorted(shares)) fail("has meterset weights that fall");
    if (std::abs(shares.front()) > 1e-4 || std::abs(shares.back() - 1) > 1e-4) {
      fail(
          fmt::format("has a CumulativeMetersetWeight that goes from {:g} to {:g}, and not from 0 "
                      "to its FinalCumulativeMetersetWeight of {:g}; export it again",
                      whole * shares.front(), whole * shares.back(), whole));
    }
    return shares;
  }

  [[nodiscard]] std::string mode() const {
    std::string kind = "X";
    for (const Dataset& fluence : beam_.items(tag::fluence_modes)) {
      const std::string id = fluence.text(tag::fluence_mode_id);
      if (fluence.text(tag::fluence_mode) != "STANDARD" || id == "FFF") kind = id;
    }
    std::string mode = fmt::format("{:g}{}", points_[0].number(tag::nominal_energy), kind);
    if (machine_.modes.contains(mode)) return mode;
    std::vector<std::string> known;
    for (const auto& [name, own] : machine_.modes) known.push_back(name);
    fail(fmt::format("needs the mode {}, and the machine has {}", mode, listed(known)));
  }

  /// X, Y, MLCX or MLCY.
  [[nodiscard]] std::string type_of(const Dataset& device) const {
    std::string type = replaced(device.text(tag::device_type), "ASYM", "");
    if (type.starts_with("MLC") && type.size() > 4) refuse("a second layer of leaves");
    if (type != "X" && type != "Y" && type != "MLCX" && type != "MLCY")
      refuse("a collimator of type " + in_quotes(type));
    return type;
  }

  void read_devices() {
    for (const Dataset& device : beam_.items(tag::devices)) {
      const std::string type = type_of(device);
      if (!type.starts_with("MLC")) continue;
      if (boundaries_) refuse("a second layer of leaves");
      leaves_along_y_ = type == "MLCY";
      boundaries_ = Axis{device.numbers(tag::leaf_boundaries)};
      for (double& edge : boundaries_->edges) edge /= 10;
      if (boundaries_->edges.size() < 2 ||
          std::ranges::adjacent_find(boundaries_->edges, std::greater_equal{}) !=
              boundaries_->edges.end())
        fail("has leaf boundaries that do not rise");
      if (device.number(tag::leaf_pairs, boundaries_->bins()) != boundaries_->bins())
        fail("has leaf boundaries that do not fit its NumberOfLeafJawPairs");
    }
  }

  void require_every_device_placed() const {
    std::set<std::string> placed;
    for (const Dataset& device : points_[0].items(tag::device_positions)) {
      if (!placed.insert(type_of(device)).second)
        fail(fmt::format("places its collimator {} twice", type_of(device)));
    }
    for (const Dataset& point : points_) {
      for (const auto* const devices :
           {&beam_.items(tag::devices), &point.items(tag::device_positions)}) {
        for (const Dataset& device : *devices) {
          if (!placed.contains(type_of(device)))
            fail(fmt::format("does not say where its collimator {} starts; export it again",
                             device.text(tag::device_type)));
        }
      }
    }
    if (!boundaries_ && placed.size() < 2)
      fail("lacks the jaws or leaves that bound its field; export it again");
  }

  /// A point's direction says how the part goes on to the next. Only a gantry makes a long turn in
  /// one segment, in an arc that has no other; elsewhere it means that the direction is wrong.
  void turn(const Turning& part, std::vector<ControlPoint>& points) const {
    constexpr double clearly_short = 10;
    const bool may_go_far = part.member == &ControlPoint::gantry && points.size() == 2 &&
                            beam_.text(tag::beam_type) != "STATIC";
    double angle = points[0].*part.member = points_[0].number(part.angle);
    std::string direction;
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (points_[i - 1].has(part.direction)) direction = points_[i - 1].text(part.direction);
      const int sign = direction == part.rising                 ? 1
                       : direction == "CW" || direction == "CC" ? -1
                                                                : 0;
      double change = std::remainder(points_[i].number(part.angle, angle) - angle, 360);
      if (std::abs(change) == 180 && sign != 0) change = 180 * sign;
      const bool is_full =
          points.size() == 2 && points_[i].has(part.angle) && change == 0 && sign != 0;
      const bool is_long = is_full || change * sign < -same_angle;
      if (points[i].monitor_units > points[i - 1].monitor_units &&
          (is_long ? !may_go_far : sign == 0 && std::abs(change) > clearly_short)) {
        fail(
            fmt::format("turns its {} from {:g} to {:g} degrees with the {} {}, which {}; mend the "
                        "direction, or add control points between them",
                        part.name, std::fmod(std::fmod(angle, 360) + 360, 360),
                        points_[i].number(part.angle), part.direction.name, in_quotes(direction),
                        is_long ? "is the long way round" : "does not say which way"));
      }
      angle = points[i].*part.member = angle + change + (is_long ? 360 * sign : 0);
    }
  }

  void move(const Dataset& device, ControlPoint& now) const {
    const std::string type = type_of(device);
    const bool leaves = type.starts_with("MLC");
    if (leaves && (!boundaries_ || leaves_along_y_ != (type == "MLCY")))
      fail("moves leaves that it does not describe");
    const std::size_t pairs = leaves ? boundaries_->bins() : 1;
    const std::vector<double> mm = device.numbers(tag::leaf_positions, 2 * pairs);
    std::vector<Opening> openings;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      if (mm[pair] > mm[pairs + pair] + 0.1) fail("has leaves or jaws that cross");
      if (mm[pair] < -400 || mm[pairs + pair] > 400)
        fail("has leaves or jaws over 40 cm from the axis");
      openings.push_back({mm[pair] / 10, std::max(mm[pair], mm[pairs + pair]) / 10});
    }
    if (leaves) {
      now.leaves = std::move(openings);
    } else {
      now.jaws[type == "X" ? 0 : 1] = openings[0];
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
  const std::vector<Dataset>& points_;
  const Machine& machine_;
  std::optional<Axis> boundaries_;
  bool leaves_along_y_ = false;
};

}  // namespace

Beam read_beam(const Dataset& beam, double monitor_units, const Machine& machine) {
  return BeamReader(beam, machine).read(monitor_units);
}

}  // namespace clatter::dicom
