// Scores fluence and kerma at evenly spaced points of a flight, from a random start. The
// expectation is that of the whole track, for a fraction of its additions.
#pragma once

#include "tally/mesh.cl"
#include "tally/track_score.cl"

/// Under `thins_out`, points in air are this many times sparser, and each counts for that many.
#define THINNING 16

#define POINTS_A_FLIGHT 16

INLINE Float point_spacing(const Model* model, Mask thin_zone) {
  const TallySetup* tallies = &model->setup->tallies;
  return tallies->point_spacing *
         (thin_zone && (Int)tallies->thins_out != 0 ? (Float)THINNING : (Float)1.0f);
}

/// Flights of about one length keep a warp's lanes busy together.
INLINE Float longest_sampled(const Model* model, Mask thin_zone) {
  return POINTS_A_FLIGHT * point_spacing(model, thin_zone);
}

INLINE void sample_track(const Model* model, Scores* scores, Plan plan, const Particle* photon,
                         Vec from, Mask thin_zone, Mask active) {
  // What a specialised program knows of the plan, it need not read or test for each point.
  const bool usual = has(model, voxel_kerma);
  FilterPlan filters = plan->filters;
  MeshPlan mesh = plan->mesh;
  filters.in_local_memory = !usual && filters.in_local_memory;
  mesh.of_voxels = usual || mesh.of_voxels;
  const bool by_region = !usual && plan->by_region;
  const int score = usual ? TRACK_LOCAL_KERMA : plan->track.score;
  const Float spacing = point_spacing(model, thin_zone);
  const Float length = inner(difference(photon->position, from), photon->direction);
  Uint noise = rounding_noise(photon->random);
  Float along = spacing * (one_to_two(noise) - 1.0f);
  const Int first_bin = first_bin_of(model, filters, photon, active);
  active = active && first_bin >= 0 && along < length;
  if (!any_lane(active)) return;

  const Mask may_thin = !thin_zone && (Int)model->setup->tallies.thins_out != 0;
  TrackWorth known = track_worth(model, &plan->track, score, photon, active);
  noise = rounding_noise((Random){noise, photon->random.value});
  for (; any_lane(active); noise = next_noise(noise)) {
    const Vec at = moved(from, photon->direction, along);
    const Cell cell = cell_at(model, at, active);
    const PaletteEntry medium = contents_of(model, medium_read_once(model, cell, active), active);
    const Mask thinned = may_thin && medium.density < THIN_DENSITY;
    const Mask scored =
        active && (usual ? ALL_LANES : medium.region >= 0) && (!thinned || noise % THINNING == 0U);
    if (any_lane(scored)) {
      const Int place = by_region ? region_place(model, plan->by_region, medium.region, scored)
                                  : mesh_place(model, mesh, cell, at, scored);
      const Float stands_for = thinned ? spacing * THINNING : spacing;
      add_rounded(scores, filters, first_bin + place,
                  stands_for * worth_in(model, photon, medium, &known, scored), noise,
                  scored && place >= 0);
    }
    along += spacing;
    active = active && along < length;
  }
}

/// Scores the flight that has brought the photon to where it is.
INLINE void score_points(const Model* model, Scores* scores, const Particle* photon, Vec from,
                         Mask thin_zone, Mask active) {
  if (!has(model, point_tallies)) return;
  const TallySetup* tallies = &model->setup->tallies;
  const int count = has(model, voxel_kerma) ? 1 : tallies->first_detector - tallies->first_points;
  for (int i = 0; i < count; ++i) {
    sample_track(model, scores, tally_plan(model, tallies->first_points + i), photon, from,
                 thin_zone, active);
  }
}
