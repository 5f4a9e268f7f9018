// Pencil, parallel and divergent beams. A point taken evenly over the field is kept in proportion
// to 1 / r^3, which makes a divergent beam even in solid angle.
#pragma once

#include "source/ray.cl"

/// A point of a field: within the unit square or the unit disc.
typedef struct {
  Float a, b;
} FieldPoint;

INLINE FieldPoint even_field_point(const SourcePlan* source, Random* random, Mask active) {
  if (emits(source, ROUND_FIELD)) {
    const Float radius = root(uniform(random, active));
    const Angle azimuth = random_azimuth(random, active);
    return (FieldPoint){radius * azimuth.cosine, radius * azimuth.sine};
  }
  const Float b = uniform_signed(random, active);
  return (FieldPoint){uniform_signed(random, active), b};
}

INLINE Vec on_plane(Point center, Point u, Point v, FieldPoint point) {
  return moved(moved(vec_of(center), vec_of(u), point.a), vec_of(v), point.b);
}

INLINE Ray emit_beam(const Model* model, const SourcePlan* source, Random* random, Mask active) {
  const BeamPlan* beam = &source->beam;
  Ray ray = {0};
  for (Mask open = active; any_lane(open);) {
    const FieldPoint point = even_field_point(source, random, open);
    const Vec aim = on_plane(beam->aim, beam->aim_u, beam->aim_v, point);
    const Float length = positive_root(inner(aim, aim));
    const Float inverse = moderate_quotient(1.0f, length);
    set_vec(open, &ray.position, on_plane(beam->origin, beam->span_u, beam->span_v, point));
    set_vec(open, &ray.direction, scaled(aim, inverse));
    SET(open, ray.behind, beam->behind * length);
    const Float chance = uniform(random, open);
    open = open && chance > square(inverse) * inverse;
  }
  return ray;
}
