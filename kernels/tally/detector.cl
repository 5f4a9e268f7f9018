// Scores particles that cross a detector along its normal.
#pragma once

#include "tally/detector_face.cl"
#include "tally/track_score.cl"

/// Farther than any detector, in cm.
#define FAR_AWAY 1e12f

#if HAS_scanner
INLINE Int view_of(Face face, const Particle* photon) {
  return tag_of(photon) >> face->view_shift & face->view_mask;
}

/// Adds a share of the photon, which flies along `direction` as seen at angle 0.
INLINE void register_photon(const Model* model, Scores* scores, Plan plan, const Particle* photon,
                            Vec direction, FaceHit hit, Float share, Mask active) {
  const Face face = &plan->detector;
  const Int kind = min(photon->label, (Int)OTHER_SCATTER) - face->first_class;
  const Int first_bin = first_bin_of(model, plan->filters, photon, active);
  active = active && first_bin >= 0 && counts_up_to(kind, face->classes);
  if (!any_lane(active)) return;
  const Int whole = face->quanta_per_photon != 0 ? (Int)face->quanta_per_photon
                                                 : quanta_of(model, photon->energy);
  share *= efficiency(model, face, hit.point, direction, photon->energy, active);
  add_rounded(scores, plan->filters, first_bin + kind * face->pixels_u * face->pixels_v + hit.pixel,
              share * to_float(whole) * to_float(weight_of(photon)), rounding_noise(photon->random),
              active);
}

INLINE void score_detector(const Model* model, Scores* scores, Plan plan, const Particle* photon,
                           Vec from, Vec to, Mask active) {
  const Face face = &plan->detector;
  if (face->forced) active = active && photon->label == EMITTED;
  if (!any_lane(active)) return;
  Vec at = photon->position;
  Vec direction = photon->direction;
  const Float begin = inner(difference(from, at), direction);
  const Float end = inner(difference(to, at), direction);
  follow_view(model, face, view_of(face, photon), -1.0f, &at, &direction, active);
  const FaceHit hit = meet_face(model, face, at, direction, active);
  Mask crosses = hit.distance >= begin && hit.distance < end;
  if (face->radius == 0.0f && face->views == 0) {  // it may lie just on a face of the voxels
    crosses = inner(difference(from, vec_of(face->center)), hit.point.normal) <= 0.0f &&
              inner(difference(to, vec_of(face->center)), hit.point.normal) > 0.0f;
  }
  register_photon(model, scores, plan, photon, direction, hit, 1.0f, hit.hits && crosses);
}
#else
/// Scores the stretch of the photon's line between two points. Only their sides of the plane
/// count, so stretches that share their ends score a crossing exactly once.
INLINE void score_detector(const Model* model, Scores* scores, Plan plan, const Particle* photon,
                           Vec from, Vec to, Mask active) {
  __global const DetectorPlan* detector = &plan->detector;
  const Vec center = vec_of(detector->center);
  const Vec normal = vec_of(detector->normal);
  const Float pace = inner(photon->direction, normal);
  const Mask crosses = active && pace > 0.0f && inner(difference(from, center), normal) <= 0.0f &&
                       inner(difference(to, center), normal) > 0.0f;
  if (!any_lane(crosses)) return;

  const Vec offset = difference(photon->position, center);
  const Vec hit = moved(offset, photon->direction, -quotient(inner(offset, normal), pace));
  const int columns = detector->pixels_u;
  const int rows = detector->pixels_v;
  const Float u = inner(hit, vec_of(detector->to_u)) + 0.5f * columns;
  const Float v = inner(hit, vec_of(detector->to_v)) + 0.5f * rows;
  const Mask hits = crosses && u >= 0.0f && u < (float)columns && v >= 0.0f && v < (float)rows;
  const Int first_bin = first_bin_of(model, plan->filters, photon, hits);
  const Int pixel = (photon->label * rows + to_int(v)) * columns + to_int(u);
  const int counted = detector->quanta_per_photon;
  add_to_bins(scores, plan->filters.in_local_memory, first_bin + pixel,
              counted != 0 ? (Int)counted : quanta_of(model, photon->energy), weight_of(photon),
              hits && first_bin >= 0);
}
#endif

INLINE void score_detectors(const Model* model, Scores* scores, const Particle* particle, Int kind,
                            Vec from, Vec to, Mask active) {
  if (!has(model, detectors)) return;
  const bool by_kind = has(model, particle_filters);
  if (!by_kind) active = active && kind == KIND_PHOTON;
  Particle seen = *particle;
  if (by_kind) SET(kind != KIND_PHOTON, seen.label, (Int)OTHER_SCATTER);
  const TallySetup* tallies = &model->setup->tallies;
  const int count =
      has(model, more_detectors) ? tallies->first_stretch - tallies->first_detector : 1;
  for (int i = 0; i < count; ++i) {
    const Plan plan = tally_plan(model, tallies->first_detector + i);
    score_detector(model, scores, plan, &seen, from, to,
                   by_kind ? active && takes_kind(plan->filters, kind) : active);
  }
}
