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
  for (std::size_t layer = 0; layer < point.layers.size(); ++layer) {
    for (std::size_t pair = 0; pair < point.layers[layer].size(); ++pair)
      move(point.layers[layer][pair], to.layers[layer][pair]);
  }
  return point;
}

std::array<Vector, 3> couch_axes(const Beam& beam) {
  // The order of the positions: head first and then feet first; supine, prone, left down, right
  // down.
  const auto number = static_cast<std::size_t>(beam.position);
  const Vector to_gantry{0, 0, number < 4 ? 1.0 : -1.0};
  const Vector up =
      std::array{Vector{0, -1, 0}, Vector{0, 1, 0}, Vector{-1, 0, 0}, Vector{1, 0, 0}}[number % 4];
  // The table top pitches about X, and then rolls about its own Y.
  std::array axes{Vector{1, 0, 0}, Vector{0, 1, 0}, Vector{0, 0, 1}};
  for (Vector& axis : axes) {
    const Vector on_top = rotated(rotated(axis, {1, 0, 0}, -radians_of(beam.pitch)), {0, 1, 0},
                                  -radians_of(beam.roll));
    axis = on_top[0] * cross(to_gantry, up) + on_top[1] * to_gantry + on_top[2] * up;
  }
  return axes;
}

Vector in_patient(Vector vector, const ControlPoint& point, const Beam& beam) {
  vector = rotated(vector, {0, 0, 1}, radians_of(point.collimator));
  vector = rotated(vector, {0, 1, 0}, radians_of(point.gantry));
  vector = rotated(vector, {0, 0, 1}, -radians_of(point.couch));
  const auto [x, y, z] = couch_axes(beam);
  return vector[0] * x + vector[1] * y + vector[2] * z;
}

std::array<Opening, 2> aperture(const Beam& beam, const ControlPoint& point) {
  std::array<Opening, 2> box = point.jaws;
  for (std::size_t layer = 0; layer < point.layers.size(); ++layer) {
    const auto [x, y] = box;
    const std::vector<double>& edges = beam.leaf_boundaries[layer].edges;
    std::array<Opening, 2> open{{{x[1], x[0]}, {y[1], y[0]}}};
    for (std::size_t pair = 0; const auto& [left, right] : point.layers[layer]) {
      const std::array<Opening, 2> own{
          {{std::max(x[0], left), std::min(x[1], right)},
           {std::max(y[0], edges[pair]), std::min(y[1], edges[pair + 1])}}};
      ++pair;
      if (own[0][1] - own[0][0] < 0.2 || own[1][1] <= own[1][0]) continue;
      for (std::size_t a = 0; a < 2; ++a)
        open[a] = {std::min(open[a][0], own[a][0]), std::max(open[a][1], own[a][1])};
    }
    if (open[0][0] < open[0][1]) box = open;
  }
  return box;
}

}  // namespace clatter
