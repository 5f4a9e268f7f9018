#include "model/linac/beam.hpp"

#include "support/angles.hpp"

namespace clatter {

ControlPoint between(const ControlPoint& from, const ControlPoint& to, double share) {
  ControlPoint point = from;
  for (const auto member : {&ControlPoint::monitor_units, &ControlPoint::gantry,
                            &ControlPoint::collimator, &ControlPoint::couch}) {
    point.*member = std::lerp(from.*member, to.*member, share);
  }
  const auto move = [&](Opening& opening, const Opening& end) {
    opening = {std::lerp(opening[0], end[0], share), std::lerp(opening[1], end[1], share)};
  };
  for (std::size_t a = 0; a < 2; ++a) move(point.jaws[a], to.jaws[a]);
  for (std::size_t pair = 0; pair < point.leaves.size(); ++pair)
    move(point.leaves[pair], to.leaves[pair]);
  return point;
}

std::array<Vector, 3> couch_axes(PatientPosition position) {
  // The order of the positions: head first and then feet first; supine, prone, left down, right
  // down.
  const auto number = static_cast<std::size_t>(position);
  const Vector to_gantry{0, 0, number < 4 ? 1.0 : -1.0};
  const Vector up =
      std::array{Vector{0, -1, 0}, Vector{0, 1, 0}, Vector{-1, 0, 0}, Vector{1, 0, 0}}[number % 4];
  return {cross(to_gantry, up), to_gantry, up};
}

Vector in_patient(Vector vector, const ControlPoint& point, PatientPosition position) {
  vector = rotated(vector, {0, 0, 1}, radians_of(point.collimator));
  vector = rotated(vector, {0, 1, 0}, radians_of(point.gantry));
  vector = rotated(vector, {0, 0, 1}, -radians_of(point.couch));
  const auto [x, y, z] = couch_axes(position);
  return vector[0] * x + vector[1] * y + vector[2] * z;
}

}  // namespace clatter
