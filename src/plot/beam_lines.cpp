#include "plot/beam_lines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace clatter {

namespace {

struct BeamRay {
  Vector start{};
  Vector direction{};

  [[nodiscard]] Vector at(double distance) const { return start + distance * direction; }
  [[nodiscard]] double distance_to(Vector point) const { return dot(point - start, direction); }
};

BeamRay beam_ray(const Rays& beam, double a, double b) {
  return {beam.start_at(a, b), normalized(beam.aim_at(a, b))};
}

bool is_one_ray(const Rays& beam) { return length(beam.start_u) + length(beam.aim_u) == 0; }

/// Once round the field and back to the start.
std::vector<BeamRay> rim_rays(const Rays& source) {
  constexpr int count = 64;
  std::vector<BeamRay> rays;
  for (int i = 0; i <= count; ++i) {
    const double a = std::cos(2 * std::numbers::pi * i / count);
    const double b = std::sin(2 * std::numbers::pi * i / count);
    const double reach = source.shape == FieldShape::disc ? 1 : std::max(std::abs(a), std::abs(b));
    rays.push_back(beam_ray(source, a / reach, b / reach));
  }
  return rays;
}

class BeamPainter {
 public:
  BeamPainter(const Slice& slice, const Box& shown) : slice_(slice), shown_(shown) {}

  void add(Mark mark, const std::vector<Vector>& points) {
    Series& series = lines.emplace_back(Series{"", mark, beam_colour});
    for (const Vector& point : points)
      series.points.push_back({point[slice_.across], point[slice_.up]});
  }

  [[nodiscard]] bool crosses(const BeamRay& ray) const {
    return std::abs(ray.direction[slice_.normal()]) > 0.7;
  }

  void add_crossing(const Rays& source) {
    const std::size_t normal = slice_.normal();
    std::vector<Vector> outline;
    for (const BeamRay& ray : rim_rays(source)) {
      const double distance = (slice_.through[normal] - ray.start[normal]) / ray.direction[normal];
      if (distance >= 0 && std::isfinite(distance)) outline.push_back(ray.at(distance));
    }
    add(is_one_ray(source) ? Mark::points : Mark::line, outline);
  }

  void add_edges(const Rays& source) {
    const Vector side = sideways(beam_ray(source, 0, 0));
    const auto [left, right] = std::ranges::minmax(
        rim_rays(source), {}, [&](const BeamRay& ray) { return dot(beyond(ray), side); });
    for (const BeamRay& ray : {left, right}) add(Mark::line, {ray.start, beyond(ray)});
  }

  /// The arrow's head is where the ray has come a little way into the picture.
  void add_arrow(const BeamRay& ray) {
    const Vector size = shown_.to - shown_.from;
    double entry = 0;
    double crossing = length(size);
    for (const std::size_t axis : {slice_.across, slice_.up}) {
      const double speed = ray.direction[axis];
      if (std::abs(speed) < 1e-6) continue;
      entry =
          std::max(entry, ((speed > 0 ? shown_.from : shown_.to)[axis] - ray.start[axis]) / speed);
      crossing = std::min(crossing, size[axis] / std::abs(speed));
    }
    const Vector tip = ray.at(entry + 0.08 * crossing);
    const Vector base = ray.at(entry + 0.045 * crossing);
    const Vector side = sideways(ray);
    const double breadth = std::abs(side[slice_.across]) * size[slice_.across] +
                           std::abs(side[slice_.up]) * size[slice_.up];
    add(Mark::line,
        {ray.start, tip, base + 0.014 * breadth * side, tip, base - 0.014 * breadth * side});
  }

  [[nodiscard]] Vector beyond(const BeamRay& ray) const {
    return ray.at(2 * (length(shown_.from - ray.start) + length(shown_.to - shown_.from)));
  }

  std::vector<Series> lines;

 private:
  [[nodiscard]] Vector sideways(const BeamRay& ray) const {
    Vector normal{};
    normal[slice_.normal()] = 1;
    return normalized(cross(normal, ray.direction));
  }

  Slice slice_;
  Box shown_;
};

}  // namespace

std::vector<Series> beam_lines(const Source& source, const Slice& slice, const Box& shown) {
  BeamPainter painter(slice, shown);
  const std::vector<Emitter> views = poses(source, 12);
  for (const Emitter& pose : views) {
    const std::optional<Rays> rays = rays_of(pose);
    if (!rays) {
      if (const std::optional<Box> box = bounds_of(pose))
        painter.add(Mark::points, {center_of(*box)});
      continue;
    }
    const Rays& view = *rays;
    const BeamRay center = beam_ray(view, 0, 0);
    const bool first = &pose == &views.front();
    if (painter.crosses(center)) {
      if (first) painter.add_crossing(view);
      continue;
    }
    painter.add_arrow(center);
    if (!first) continue;
    painter.add(Mark::dashed_line, {center.start, painter.beyond(center)});
    if (!is_one_ray(view)) painter.add_edges(view);
  }
  return painter.lines;
}

Vector nearest_on_beam(const Source& source, Vector point) {
  const std::optional<Rays> rays = source.rotation ? rays_of(source.emitter) : first_rays(source);
  if (!rays) return center_of(bounds_of(source.emitter).value_or(Box{point, point}));
  const BeamRay ray = beam_ray(*rays, 0, 0);
  return ray.at(std::max(0.0, ray.distance_to(point)));
}

}  // namespace clatter
