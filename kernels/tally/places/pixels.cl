// A detector's face: where a line meets it, and how much of a photon it registers. Points and
// directions are those at angle 0.
#pragma once

#include "source/rotation.cl"

typedef __global const DetectorPlan* Face;

INLINE bool is_curved(Face face) { return HAS_scanner && face->radius != 0.0f; }

INLINE bool follows_source(Face face) { return HAS_scanner && face->views != 0; }

/// Takes a point and a direction from angle 0 to a view, or with a `way` of -1 back.
INLINE void follow_view(const Model* model, Face face, Int view, float way, Vec* at, Vec* direction,
                        Mask active) {
  if (!follows_source(face)) return;
  const RotationPlan rotation = face->rotation;
  turn_by(model, &rotation, way * load_gantry_stop(model->plans, face->views, view, active).turn,
          at, direction);
}

/// A point of the face, with the directions of the face there.
typedef struct {
  Vec at, normal, across;
} FacePoint;

/// `u` and `v` are in pixels from the centre.
INLINE FacePoint point_of_face(Face face, Float u, Float v) {
  const Vec normal = vec_of(face->normal);
  const Vec across = scaled(vec_of(face->to_u), face->pitch_u);
  const Vec middle =
      moved(vec_of(face->center), vec_of(face->to_v), v * face->pitch_v * face->pitch_v);
  if (!is_curved(face))
    return (FacePoint){moved(middle, across, u * face->pitch_u), normal, across};
  const Angle angle = angle_of_turns(quotient(u * face->pitch_u, 2 * M_PI_F * face->radius));
  const Vec outwards = moved(scaled(normal, angle.cosine), across, angle.sine);
  return (FacePoint){moved(middle, difference(outwards, normal), face->radius), outwards,
                     moved(scaled(across, angle.cosine), normal, -angle.sine)};
}

typedef struct {
  FacePoint point;
  Float distance;
  Int pixel;
  Mask hits;  // along the normal, ahead or behind
} FaceHit;

INLINE FaceHit meet_face(const Model* model, Face face, Vec at, Vec direction, Mask active) {
  const Vec normal = vec_of(face->normal);
  const Vec across = scaled(vec_of(face->to_u), face->pitch_u);
  const Vec offset = difference(at, vec_of(face->center));
  const Float pace = inner(direction, normal);
  FaceHit hit = {{at, normal, across}};
  Int column = 0;
  if (!is_curved(face)) {
    hit.distance = -quotient(inner(offset, normal), pace);
    const Float u =
        inner(moved(offset, direction, hit.distance), vec_of(face->to_u)) + 0.5f * face->pixels_u;
    active = active && pace > 0.0f && u >= 0.0f && u < (float)face->pixels_u;
    column = to_int(active ? u : (Float)0.0f);
  } else {
    // The line leaves the circle a^2 + b^2 = R^2 at the larger root.
    const Float a = inner(offset, across);
    const Float b = inner(offset, normal) + face->radius;
    const Float sideways = inner(direction, across);
    const Float speed = madd(sideways, sideways, square(pace));
    const Float room =
        madd(speed, face->radius * face->radius, -square(madd(a, pace, -b * sideways)));
    hit.distance = quotient(positive_root(room) - madd(a, sideways, b * pace), speed);
    const Float sine = quotient(madd(sideways, hit.distance, a), face->radius);
    const Float cosine = quotient(madd(pace, hit.distance, b), face->radius);
    active = active && room > 0.0f && cosine > 0.0f;
    column =
        find_bin(model->plans, face->tangents, quotient(sine, cosine), -1, face->pixels_u, active);
    active = active && column >= 0 && column < face->pixels_u;
    hit.point.normal = moved(scaled(normal, cosine), across, sine);
    hit.point.across = moved(scaled(across, cosine), normal, -sine);
  }
  hit.point.at = moved(at, direction, hit.distance);
  const Float v =
      inner(moved(offset, direction, hit.distance), vec_of(face->to_v)) + 0.5f * face->pixels_v;
  hit.hits = active && v >= 0.0f && v < (float)face->pixels_v;
  hit.pixel = to_int(hit.hits ? v : (Float)0.0f) * face->pixels_u + column;
  return hit;
}

INLINE Float surviving(Float free_paths) { return exponential(-lesser(free_paths, 70.0f)); }

/// The mean over the grid's period, by G. J. Day and D. R. Dance, Phys. Med. Biol. 28, 1429 (1983).
/// A path that moves s across the strips meets n whole ones, and of one more from `least` to
/// `most`. Nothing scatters in the grid, and it has no covers.
INLINE Float through_grid(const Model* model, Face face, FacePoint point, Vec direction,
                          Float energy, Mask active) {
  __global const GridPlan* grid = &face->grid;
  const Float path = quotient(grid->height, inner(direction, point.normal));
  const Float tilt =
      inner(difference(point.at, vec_of(face->center)), point.across) * grid->per_focus;
  const Float s = greater(fabs(madd(path, inner(direction, point.across), -tilt * grid->height)),
                          1e-3f * grid->strip);
  const float period = grid->strip + grid->gap;
  const Float n = to_float(to_int(lesser(quotient(s, period), 1e6f)));
  const Float rest = bounded(madd(-n, period, s), 0.0f, period);
  const Float in_gaps = by_energy(model, grid->gaps, energy, active);
  const Float k =
      quotient(greater(by_energy(model, grid->strips, energy, active) - in_gaps, 1e-3f) * path, s);
  const Float least = surviving(k * greater(rest - grid->gap, 0.0f));
  const Float most = surviving(k * lesser(rest, grid->strip));
  const Float sum = madd(fabs(grid->gap - rest), least,
                         madd(fabs(grid->strip - rest), most, quotient(2.0f * (least - most), k)));
  return surviving(madd(k * n, grid->strip, in_gaps * path)) * quotient(sum, period);
}

/// A photon that interacts in the absorber leaves all its energy there.
INLINE Float efficiency(const Model* model, Face face, FacePoint point, Vec direction, Float energy,
                        Mask active) {
  Float share = 1.0f;
  if (face->absorber != 0)
    share -= surviving(
        quotient(by_energy(model, face->absorber, energy, active), inner(direction, point.normal)));
  if (face->response != 0) share *= by_energy(model, face->response, energy, active);
  if (face->grid.strips != 0) share *= through_grid(model, face, point, direction, energy, active);
  return share;
}
