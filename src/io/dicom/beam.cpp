#include "io/dicom/beam.hpp"

#include <functional>
#include "io/dicom/plan_attributes.hpp"
#include "io/dicom/tags.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include "io/dicom/collimators.hpp"
#include "model/linac/wedges.hpp"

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

  Beam read(double monitor_units, bool on_ct) {
    require_modelled();
    if (points_.size() < 2 || beam_.whole(tag::control_point_count) != std::ssize(points_))
      fail("lacks some of its control points");
    require_still_patient();
    Beam beam{.mode = mode(),
              .isocenter = on_ct || points_[0].has(tag::isocenter)
                               ? points_[0].point(tag::isocenter)
                               : Vector{},
              .pitch = points_[0].number(tag::couch_pitch, 0),
              .roll = points_[0].number(tag::couch_roll, 0)};
    for (const double share : delivered_shares()) beam.points.push_back({monitor_units * share});
    for (const Turning& part : turning_parts) turn(part, beam.points);

    bool leaves_along_y = false;
    explaining("", [&] { leaves_along_y = read_collimators(beam_, beam); });
    if (beam_.has(tag::wedge_items)) read_wedge(beam);
    if (leaves_along_y) turn_leaves_to_x(beam);
    if (beam.wedge) explaining("has a wedge, and ", [&] { wedge_of(beam, machine_); });
    return beam;
  }

 private:
  [[noreturn]] void fail(const std::string& what) const {
    beam_.fail(fmt::format("beam {} {}", beam_.text(tag::beam_number), what));
  }

  [[noreturn]] void refuse(const std::string& what) const {
    fail(fmt::format("has {}, which clatter does not model; leave it out with `beams`", what));
  }

  /// Makes an InputError of `work` the end of a sentence on this beam.
  void explaining(const std::string& start, const std::function<void()>& work) const {
    try {
      work();
    } catch (const InputError& error) {
      if (std::string_view(error.what()).starts_with(beam_.file)) throw;
      fail(start + error.what());
    }
  }

  void require_modelled() const {
    if (const std::string kind = beam_.text(tag::radiation_type); kind != "PHOTON")
      refuse(kind.empty() ? "no RadiationType" : lowercase(kind) + "s");
    if (const std::optional<std::string> found = unmodelled_in(beam_, "beam")) refuse(*found);
    for (const auto& [count, what] :
         {std::pair{tag::blocks, "a block"}, {tag::compensators, "a compensator"}}) {
      if (beam_.number(count, 0) != 0) refuse(what);
    }
    for (const auto& [count, items, what] : {std::tuple{tag::wedges, tag::wedge_items, "a wedge"},
                                             {tag::boli, tag::referenced_boli, "a bolus"}}) {
      if (beam_.number(count, beam_.items(items).size()) != beam_.items(items).size())
        fail(fmt::format("has {} that its {} and {} do not agree on; export it again", what,
                         count.name, items.name));
    }
    if (!beam_.has(tag::wedge_items) && std::ranges::any_of(points_, [](const Dataset& point) {
          return point.has(tag::wedge_positions);
        }))
      fail("places a wedge that it does not describe; export it again");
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
      for (const auto& [angle, what] : {std::pair{tag::gantry_pitch, "a pitch of the gantry"},
                                        {tag::eccentric_angle, "a turn of the table top"}}) {
        if (std::abs(std::remainder(point.number(angle, 0), 360)) > same_angle)
          refuse(fmt::format("{} ({})", what, angle.name));
      }
    }
    for (const Tag place : {tag::table_height, tag::table_along, tag::table_across}) {
      if (changes(place, 0.1)) refuse(fmt::format("a moving table top ({})", place.name));
    }
    for (const Tag angle : {tag::couch_pitch, tag::couch_roll}) {
      const double first = points_[0].number(angle, 0);
      for (const Dataset& point : points_) {
        if (std::abs(std::remainder(point.number(angle, first) - first, 360)) > same_angle)
          refuse(fmt::format("a moving table top ({})", angle.name));
      }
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

  void read_wedge(Beam& beam) const {
    if (beam_.items(tag::wedge_items).size() > 1) refuse("several wedges");
    const Dataset& wedge = beam_.items(tag::wedge_items)[0];
    const std::string type = wedge.text(tag::wedge_type);
    const BeamWedge own{wedge.whole(tag::wedge_angle), wedge.number(tag::wedge_orientation),
                        wedge.text(tag::wedge_id)};
    if (type == "MOTORIZED" && !points_[0].has(tag::wedge_positions))
      fail("does not say when its motorised wedge is in");
    bool is_in = true;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      for (const Dataset& position : points_[i].items(tag::wedge_positions)) {
        const std::string where = position.text(tag::wedge_position);
        if (where != "IN" && where != "OUT")
          fail(fmt::format("has the WedgePosition {}", in_quotes(where)));
        is_in = where == "IN";
      }
      beam.points[i].wedged = is_in;
      if (i > 0 && is_in != beam.points[i - 1].wedged &&
          beam.points[i].monitor_units > beam.points[i - 1].monitor_units)
        fail(
            "moves its wedge while it gives monitor units, so it does not say how many are wedged");
    }
    const bool way_in = std::abs(std::remainder(own.orientation, 360)) < 90;
    if (own.id.starts_with("EDW") && (type != "DYNAMIC" || (own.id.ends_with("IN") && !way_in) ||
                                      (own.id.ends_with("OUT") && way_in) ||
                                      !own.id.starts_with(fmt::format("EDW{}", own.angle))))
      fail(fmt::format(
          "has the wedge {}, which its type, angle or orientation contradicts; export it again",
          in_quotes(own.id)));
    if (type == "STANDARD" || type == "MOTORIZED") {
      if (std::ranges::any_of(beam.points, &ControlPoint::wedged)) beam.wedge = own;
      return;
    }
    if (type != "DYNAMIC" || !own.id.starts_with("EDW") ||
        !std::ranges::all_of(beam.points, &ControlPoint::wedged))
      refuse(
          fmt::format("a wedge of the type {} with the ID {}", in_quotes(type), in_quotes(own.id)));
    for (ControlPoint& point : beam.points) point.wedged = false;
    explaining("cannot be delivered: ",
               [&] { sweep_jaw(beam, machine_, own.angle, own.orientation); });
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

  /// The same field from a collimator that is turned by 90 degrees more: x' = y and y' = -x.
  static void turn_leaves_to_x(Beam& beam) {
    if (beam.wedge) beam.wedge->orientation -= 90;
    for (ControlPoint& point : beam.points) {
      point.collimator += 90;
      point.jaws = {point.jaws[1], {-point.jaws[0][1], -point.jaws[0][0]}};
    }
  }

  const Dataset& beam_;
  const std::vector<Dataset>& points_;
  const Machine& machine_;
};

}  // namespace

Beam read_beam(const Dataset& beam, double monitor_units, const Machine& machine, bool on_ct) {
  return BeamReader(beam, machine).read(monitor_units, on_ct);
}

}  // namespace clatter::dicom
