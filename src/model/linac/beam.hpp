// What a linac does during one beam. Angles are in degrees by IEC 61217.
#pragma once

#include <optional>
#include <string>

#include "model/geometry/grid.hpp"
#include "model/geometry/patient.hpp"

namespace clatter {

using Opening = std::array<double, 2>;  // its lower and upper edge, at the isocentre

/// The half-width of the largest field, at which an absent jaw stands.
inline constexpr double widest_opening = 20;

/// Everything moves from one to the next in proportion to the monitor units. So an angle may pass
/// 360.
struct ControlPoint {
  double monitor_units = 0;  // so far
  double gantry = 0;
  double collimator = 0;
  double couch = 0;
  std::array<Opening, 2> jaws{
      {{-widest_opening, widest_opening}, {-widest_opening, widest_opening}}};
  std::vector<std::vector<Opening>> layers;  // of leaves, which move along x
  bool wedged = false;                       // until the next point
};

/// One of the machine's physical or motorised wedges.
struct BeamWedge {
  int angle = 0;
  double orientation = 0;  // 0 has the thin edge towards +y, and 270 towards +x
  std::string id;
};

struct Beam {
  std::string mode;
  Vector isocenter{};
  PatientPosition position = PatientPosition::hfs;
  std::vector<Axis> leaf_boundaries;  // of each layer, along y
  std::vector<ControlPoint> points;
  double pitch = 0, roll = 0;  // of the table top
  std::optional<BeamWedge> wedge;
};

/// The share of the way from one to the next.
ControlPoint between(const ControlPoint& from, const ControlPoint& to, double share);

/// The couch's X, Y and Z in the patient's coordinates.
std::array<Vector, 3> couch_axes(const Beam& beam);

/// A vector along the collimator's axes, whose Z points to the target, in the patient's.
Vector in_patient(Vector vector, const ControlPoint& point, const Beam& beam);

/// The box around what the jaws and the leaves leave open, along x and y.
std::array<Opening, 2> aperture(const Beam& beam, const ControlPoint& point);

}  // namespace clatter
