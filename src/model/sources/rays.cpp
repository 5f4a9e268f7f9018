#include "model/sources/rays.hpp"

#include <limits>
#include <numbers>

namespace clatter {
namespace {

bool ray_meets_box(Vector start, Vector along, const Box& box) {
  const auto [enters, leaves] = passage_through(box, start, along);
  return enters < leaves;
}

/// The same lines, from `s` aims further on.
Rays advanced(Rays rays, double s) {
  rays.start = rays.start + s * rays.aim;
  rays.start_u = rays.start_u + s * rays.aim_u;
  rays.start_v = rays.start_v + s * rays.aim_v;
  return rays;
}

bool starts_in(const Rays& rays, const Box& box) {
  for (std::size_t i = 0; i < 3; ++i) {
    const double spread = std::abs(rays.start_u[i]) + std::abs(rays.start_v[i]);
    const double slack = 1e-7 * (box.to[i] - box.from[i]);
    if (rays.start[i] - spread < box.from[i] - slack ||
        rays.start[i] + spread > box.to[i] + slack) {
      return false;
    }
  }
  return true;
}

/// Whether more even directions than even points of the field would be kept.
bool is_wide(const Rays& rays) {
  return 4 * std::abs(dot(rays.aim, cross(rays.aim_u, rays.aim_v))) > 2 * std::numbers::pi;
}

/// How far to advance rays so that they start in the box: not at all, or onto the one face through
/// which all of them enter.
std::optional<double> advance_into(const Rays& rays, const Box& box) {
  if (starts_in(rays, box)) return 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const bool flat =
        rays.start_u[i] == 0 && rays.start_v[i] == 0 && rays.aim_u[i] == 0 && rays.aim_v[i] == 0;
    if (!flat || rays.aim[i] == 0) continue;
    const double s = ((rays.aim[i] > 0 ? box.from : box.to)[i] - rays.start[i]) / rays.aim[i];
    if (s > 0 && starts_in(advanced(rays, s), box)) return s;
  }
  return std::nullopt;
}

/// How far to advance far rays so that they start about as near as the box is large.
double advance_towards(const Rays& rays, const Box& box) {
  const double ahead = dot(center_of(box) - rays.start, normalized(rays.aim));
  return std::max(0.0, ahead - length(box.to - box.from)) / length(rays.aim);
}

}  // namespace

std::array<double, 2> passage_through(const Box& box, Vector start, Vector along) {
  double enters = 0;
  double leaves = std::numeric_limits<double>::infinity();
  for (std::size_t a = 0; a < 3; ++a) {
    if (along[a] == 0) {
      if (start[a] < box.from[a] || start[a] > box.to[a]) return {};
      continue;
    }
    const double at_from = (box.from[a] - start[a]) / along[a];
    const double at_to = (box.to[a] - start[a]) / along[a];
    enters = std::max(enters, std::min(at_from, at_to));
    leaves = std::min(leaves, std::max(at_from, at_to));
  }
  return {enters, leaves};
}

Box Rays::bounds() const {
  Vector spread{};
  for (std::size_t a = 0; a < 3; ++a) {
    const double u = start_u[a];
    const double v = start_v[a];
    spread[a] = shape == FieldShape::disc ? std::sqrt(u * u + v * v) : std::abs(u) + std::abs(v);
  }
  return {start - spread, start + spread};
}

double Rays::cover(Vector point) const {
  const Vector normal = cross(start_u + aim_u, start_v + aim_v);
  if (length(normal) == 0) return 0;
  const double s = dot(point - start, normal) / dot(aim, normal);
  const Rays there = advanced(*this, s);
  const Vector offset = point - there.start;
  if (s < -1e-12 * length(offset) || (s <= 0 && length(aim_u) > 0)) return 0;

  const auto within = [](double distance, double half_width) {
    return std::clamp(0.5 + (half_width - distance) / std::min(0.01, half_width / 10), 0.0, 1.0);
  };
  const auto within_side = [&](Vector side) {
    return within(std::abs(dot(offset, normalized(side))), length(side));
  };
  return shape == FieldShape::disc ? within(length(offset), length(there.start_u))
                                   : within_side(there.start_u) * within_side(there.start_v);
}

bool Rays::reach(const Box& box) const {
  if (ray_meets_box(start, aim, box)) return true;
  if (length(start_u + aim_u) == 0) return false;
  for (int number = 0; number < 8; ++number) {
    // Slightly inside, as a beam that only touches the box misses it.
    const Vector corner = corner_of(box, number);
    if (cover(corner + 1e-6 * (center_of(box) - corner)) > 0.5) return true;
  }
  constexpr int steps = 32;
  for (int i = -steps; i <= steps; ++i) {
    for (int j = -steps; j <= steps; ++j) {
      if (shape == FieldShape::disc && i * i + j * j > steps * steps) continue;
      const double a = 0.9999 * i / steps;
      const double b = 0.9999 * j / steps;
      if (ray_meets_box(start_at(a, b), aim_at(a, b), box)) return true;
    }
  }
  return false;
}

void Rays::pack(PlanBuilder& builder, shared::SourcePlan& plan) const {
  const Box box = builder.world.box();
  Rays rays = *this;
  rays.start = builder.world.local(start);
  double advance = 0;
  if (is_wide(rays)) {
    plan.emission = shared::EMIT_wide_field;
    builder.features.wide_field = true;
    builder.features.entry |= !starts_in(rays, box);
  } else {
    const std::optional<double> onto_face = advance_into(rays, box);
    advance = onto_face.value_or(advance_towards(rays, box));
    rays = advanced(rays, advance);
    builder.features.entry |= !onto_face;
  }
  plan.beam = {to_point(rays.start),
               to_point(rays.start_u),
               to_point(rays.start_v),
               to_point(aim),
               to_point(aim_u),
               to_point(aim_v),
               static_cast<float>(advance),
               shape == FieldShape::disc};
  builder.features.round_field |= plan.beam.round;
}

}  // namespace clatter
