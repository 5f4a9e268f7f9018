#include "problem/beam.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace clatter {
namespace {

/// The source at each of its views, without the spectrum, which is long and not needed.
std::vector<Source> poses(Source source, std::size_t most) {
  source.spectrum = {};
  if (!source.rotation) return {source};
  std::vector<Source> all;
  for (const double angle : view_angles(*source.rotation, most)) {
    all.push_back(turned(source, *source.rotation, angle));
  }
  return all;
}

bool ray_meets_box(Vector start, Vector along, const Box& box) {
  double enters = 0;
  double leaves = std::numeric_limits<double>::infinity();
  for (std::size_t a = 0; a < 3; ++a) {
    if (along[a] == 0) {
      if (start[a] < box.from[a] || start[a] > box.to[a]) return false;
      continue;
    }
    const double at_from = (box.from[a] - start[a]) / along[a];
    const double at_to = (box.to[a] - start[a]) / along[a];
    enters = std::max(enters, std::min(at_from, at_to));
    leaves = std::min(leaves, std::max(at_from, at_to));
  }
  return enters < leaves;
}

/// Whether a point is in the beam of a fixed parallel or divergent source.
bool lights(const Source& source, Vector point) {
  const Field& field = source.field;
  const Vector normal = cross(field.u, field.v);
  Vector in_plane = point - field.center;
  if (source.type == SourceType::divergent) {
    const Vector ray = point - source.position;
    const double stretch = dot(ray, normal) / dot(field.center - source.position, normal);
    if (stretch <= 0) return false;
    in_plane = source.position + (1 / stretch) * ray - field.center;
  } else if (dot(in_plane, source.direction) < -1e-12 * length(in_plane)) {
    return false;
  }
  const double a = dot(in_plane, field.u) / dot(field.u, field.u);
  const double b = dot(in_plane, field.v) / dot(field.v, field.v);
  return field.shape == FieldShape::disc ? a * a + b * b <= 1
                                         : std::abs(a) <= 1 && std::abs(b) <= 1;
}

bool pose_reaches(const Source& source, const Box& box) {
  if (source.type == SourceType::pencil) {
    return ray_meets_box(source.position, source.direction, box);
  }
  for (int corner = 0; corner < 8; ++corner) {
    Vector point{};
    for (int a = 0; a < 3; ++a) point[a] = corner >> a & 1 ? box.to[a] : box.from[a];
    // Slightly inside, as a beam that only touches the box misses it.
    if (lights(source, point + 1e-6 * (0.5 * (box.from + box.to) - point))) return true;
  }
  constexpr int steps = 32;
  for (int i = -steps; i <= steps; ++i) {
    for (int j = -steps; j <= steps; ++j) {
      if (source.field.shape == FieldShape::disc && i * i + j * j > steps * steps) continue;
      const Vector point =
          source.field.center + 0.9999 / steps * (i * source.field.u + j * source.field.v);
      if (source.type == SourceType::parallel
              ? ray_meets_box(point, source.direction, box)
              : ray_meets_box(source.position, point - source.position, box)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Source turned(Source source, const Rotation& rotation, double angle) {
  const auto turn = [&](Vector before) {
    Vector after = rotated(before, rotation.axis, angle);
    // A quarter turn should leave a beam exactly along an axis.
    for (double& part : after) part = std::abs(part) < 1e-14 * length(before) ? 0 : part;
    return after;
  };
  source.position = rotation.center + turn(source.position - rotation.center);
  source.direction = turn(source.direction);
  source.field = {source.field.shape, rotation.center + turn(source.field.center - rotation.center),
                  turn(source.field.u), turn(source.field.v)};
  source.rotation.reset();
  return source;
}

std::vector<double> view_angles(const Rotation& rotation, std::size_t most) {
  const bool each_view = rotation.views > 0 && rotation.views <= most;
  std::vector<double> angles(each_view ? rotation.views : most);
  for (std::size_t k = 0; k < angles.size(); ++k) {
    angles[k] =
        rotation.from + (k + (each_view ? 0 : 0.5)) * (rotation.to - rotation.from) / angles.size();
  }
  return angles;
}

Box starting_bounds(const Source& source) {
  const std::vector<Source> all = poses(source, 3600);
  Box box{all[0].position, all[0].position};
  for (const Source& pose : all) {
    for (std::size_t a = 0; a < 3; ++a) {
      const double u = pose.field.u[a];
      const double v = pose.field.v[a];
      const double reach = pose.type != SourceType::parallel      ? 0
                           : pose.field.shape == FieldShape::disc ? std::sqrt(u * u + v * v)
                                                                  : std::abs(u) + std::abs(v);
      box.from[a] = std::min(box.from[a], pose.position[a] - reach);
      box.to[a] = std::max(box.to[a], pose.position[a] + reach);
    }
  }
  return box;
}

bool reaches(const Source& source, const Box& box) {
  return source.type == SourceType::isotropic || source.type == SourceType::volume ||
         std::ranges::any_of(poses(source, 360),
                             [&](const Source& pose) { return pose_reaches(pose, box); });
}

double solid_angle(const Field& field, Vector from) {
  // A fan of triangles about the centre, each by the formula of Van Oosterom and Strackee. The
  // 4,096 that stand in for a disc miss 4e-7 of its area.
  const bool disc = field.shape == FieldShape::disc;
  const int sides = disc ? 4096 : 4;
  const double radius = disc ? 1 : std::numbers::sqrt2;
  const Vector a = field.center - from;
  const auto to_corner = [&](int k) {
    const double angle = (2 * k + 1) * std::numbers::pi / sides;
    return radius * (std::cos(angle) * field.u + std::sin(angle) * field.v);
  };
  double sum = 0;
  for (int k = 0; k < sides; ++k) {
    const Vector b = a + to_corner(k);
    const Vector c = a + to_corner(k + 1);
    sum += 2 * std::atan2(std::abs(dot(a, cross(to_corner(k), to_corner(k + 1)))),
                          length(a) * length(b) * length(c) + dot(a, b) * length(c) +
                              dot(a, c) * length(b) + dot(b, c) * length(a));
  }
  return sum;
}

double free_fluence(const Source& source, Vector point) {
  const Field& field = source.field;
  const double cross_section =
      length(field.u) * length(field.v) * (field.shape == FieldShape::disc ? std::numbers::pi : 4);
  const double cone = source.type == SourceType::divergent ? solid_angle(field, source.position)
                                                           : 4 * std::numbers::pi;
  const std::vector<Source> all = poses(source, 36'000);
  double sum = 0;
  for (const Source& pose : all) {
    const Vector ray = point - pose.position;
    if (pose.type != SourceType::isotropic && !lights(pose, point)) continue;
    sum += 1 / (pose.type == SourceType::parallel ? cross_section : cone * dot(ray, ray));
  }
  return sum / all.size();
}

}  // namespace clatter
