// Scores photons that cross a detector along its normal.
#pragma once

#include "layout/particle.cl"
#include "tally/bins.cl"
#include "tally/scores.cl"

/// Farther than any detector, in cm.
#define FAR_AWAY 1e12f

/// Scores the stretch of the photon's line between two points. Only their sides of the plane
/// count, so stretches that share their ends score a crossing exactly once.
INLINE void score_detectors(const Model* model, Scores* scores, const Particle* photon, Vec from,
                            Vec to, Mask active) {
  if (!has(model, FEATURE_DETECTORS)) return;
  const TallySetup* tallies = &model->setup->tallies;
  for (int number = tallies->first_detector; number < tallies->count; ++number) {
    const Plan plan = tally_plan(model, number);
    const Vec center = vec_of(plan->center);
    const Vec normal = vec_of(plan->normal);
    const Float pace = inner(photon->direction, normal);
    const Mask crosses = active && pace > 0.0f && inner(difference(from, center), normal) <= 0.0f &&
                         inner(difference(to, center), normal) > 0.0f;
    if (!any_lane(crosses)) continue;

    const Vec offset = difference(photon->position, center);
    const Vec hit = moved(offset, photon->direction, -quotient(inner(offset, normal), pace));
    const Float u = inner(hit, vec_of(plan->to_u)) + 0.5f * plan->pixels_u;
    const Float v = inner(hit, vec_of(plan->to_v)) + 0.5f * plan->pixels_v;
    const Mask hits =
        crosses && u >= 0.0f && u < (float)plan->pixels_u && v >= 0.0f && v < (float)plan->pixels_v;
    const Int first_bin = first_bin_for_energy(model, plan, photon->energy, hits);
    const Int pixel = (photon->label * plan->pixels_v + to_int(v)) * plan->pixels_u + to_int(u);
    add_to_bins(scores, plan->in_local_memory, first_bin + pixel,
                plan->counts_photons ? (Int)1 : quanta_of(model, photon->energy),
                hits && first_bin >= 0);
  }
}
