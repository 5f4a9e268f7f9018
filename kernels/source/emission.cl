// Where a source's particle starts, and which way it goes.
#pragma once

#include "geometry/cells.cl"

/// The source itself lies `behind` cm back from `position`.
typedef struct {
  Vec position, direction;
  Float behind;
} Ray;

/// A point of a field: within the unit square or the unit disc.
typedef struct {
  Float a, b;
} FieldPoint;

INLINE bool is_round(const Model* model, const SourcePlan* source) {
  return has(model, FEATURE_ROUND_FIELD) && source->round;
}

INLINE FieldPoint even_field_point(const Model* model, const SourcePlan* source, Random* random,
                                   Mask active) {
  if (is_round(model, source)) {
    const Float radius = root(uniform(random, active));
    const Angle azimuth = random_azimuth(random, active);
    return (FieldPoint){radius * azimuth.cosine, radius * azimuth.sine};
  }
  const Float a = uniform_signed(random, active);
  return (FieldPoint){a, uniform_signed(random, active)};
}

INLINE Vec on_plane(Point center, Point u, Point v, FieldPoint point) {
  return moved(moved(vec_of(center), vec_of(u), point.a), vec_of(v), point.b);
}

/// Pencil, parallel and divergent beams. A point taken evenly over the field is kept in
/// proportion to 1 / r^3, which makes a divergent beam even in solid angle.
INLINE Ray emit_beam(const Model* model, const SourcePlan* source, Random* random, Mask active) {
  Ray ray = {0};
  for (Mask open = active; any_lane(open);) {
    const FieldPoint point = even_field_point(model, source, random, open);
    const Vec aim = on_plane(source->aim, source->aim_u, source->aim_v, point);
    const Float length = root(inner(aim, aim));
    const Float inverse = quotient(1.0f, length);
    set_vec(open, &ray.position, on_plane(source->origin, source->span_u, source->span_v, point));
    set_vec(open, &ray.direction, scaled(aim, inverse));
    SET(open, ray.behind, source->behind * length);
    const Float chance = uniform(random, open);
    open = open && chance > square(inverse) * inverse;
  }
  return ray;
}

/// A divergent beam so wide that it is quicker to emit evenly and keep what meets the field.
INLINE Ray emit_wide_field(const Model* model, const SourcePlan* source, Random* random,
                           Mask active) {
  const Vec aim = vec_of(source->aim);
  const Vec u = vec_of(source->aim_u);
  const Vec v = vec_of(source->aim_v);
  const Vec normal = outer(u, v);
  Ray ray = {vec_of(source->origin)};
  for (Mask open = active; any_lane(open);) {
    const Vec direction = isotropic_direction(random, open);
    const Float reach = quotient(inner(aim, normal), inner(direction, normal));
    const Vec offset = difference(scaled(direction, reach), aim);
    const Float a2 = square(quotient(inner(offset, u), inner(u, u)));
    const Float b2 = square(quotient(inner(offset, v), inner(v, v)));
    const Mask meets = is_round(model, source) ? a2 + b2 < 1.0f : a2 < 1.0f && b2 < 1.0f;
    set_vec(open, &ray.direction, scaled(direction, reach < 0.0f ? (Float)-1.0f : (Float)1.0f));
    open = open && !meets;
  }
  return ray;
}

/// A point of a region, evenly by mass.
INLINE Vec point_in_volume(const Model* model, const SourcePlan* source, Random* random,
                           Mask active) {
  const Int number = sample_alias(model, source->run_alias, source->run_count, random, active);
  const VoxelRun run = load_voxel_run(model, source->runs, number, active);
  const Box box = {lower_corner(model, (Cell){run.first_x, run.y, run.z}, active),
                   lower_corner(model, (Cell){run.end_x, run.y + 1, run.z + 1}, active)};
  Vec at = difference(box.high, box.low);
  at.x = madd(at.x, uniform(random, active), box.low.x);
  at.y = madd(at.y, uniform(random, active), box.low.y);
  at.z = madd(at.z, uniform(random, active), box.low.z);
  return clamped_into(box, at);
}

INLINE Ray turned_ray(const SourcePlan* source, Ray ray, Random* random, Mask active) {
  const Float share = source->views > 0 ? to_float(uniform_below(random, source->views, active))
                                        : uniform(random, active);
  const Float turns = madd(share, source->turns, source->first_turn);
  const Angle angle = angle_of_turns(turns - to_float(nearest_whole(turns)));
  const Vec axis = vec_of(source->axis);
  const Vec center = vec_of(source->center);
  return (Ray){moved(center, rotated(difference(ray.position, center), axis, angle), 1.0f),
               rotated(ray.direction, axis, angle), ray.behind};
}

INLINE Ray emit_ray(const Model* model, const SourcePlan* source, Random* random, Mask active) {
  Ray ray = {vec_of(source->origin)};
  if (has(model, FEATURE_ISOTROPIC) && source->emission >= EMIT_ISOTROPIC) {
    if (has(model, FEATURE_VOLUME) && source->emission == EMIT_VOLUME) {
      ray.position = point_in_volume(model, source, random, active);
    }
    ray.direction = isotropic_direction(random, active);
  } else if (has(model, FEATURE_WIDE_FIELD) && source->emission == EMIT_WIDE_FIELD) {
    ray = emit_wide_field(model, source, random, active);
  } else {
    ray = emit_beam(model, source, random, active);
  }
  if (has(model, FEATURE_ROTATION) && source->rotates) {
    ray = turned_ray(source, ray, random, active);
  }
  return ray;
}
