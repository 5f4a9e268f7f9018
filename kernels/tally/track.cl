// Scores fluence and kerma from the length of a photon's flight in each bin. Woodcock tracking
// skips faces, so the flight is walked again here, voxel by voxel.
#pragma once

#include "physics/outcomes.cl"
#include "physics/photon_rates.cl"
#include "tally/bins.cl"
#include "tally/scores.cl"

/// The start of a sequence that rounds scores up or down without bias. It is a hash of the
/// photon's state and draws nothing, so that a tally changes no history.
INLINE Uint rounding_noise(Random random) {
  const Uint mixed = (random.value ^ random.value >> 16) * 0x85EBCA6BU + random.carry;
  return (mixed ^ mixed >> 13) * 0xC2B2AE35U;
}

INLINE void cut_at_mesh(const Model* model, MeshAxis axis, Int bin, Float* low, Float* high,
                        Mask active) {
  const Mask has_low = active && bin >= 0;
  const Mask has_high = active && bin < axis.bins;
  SET(has_low, *low, greater(*low, load_float(model, axis.edges, bin, has_low)));
  SET(has_high, *high, lesser(*high, load_float(model, axis.edges, bin + 1, has_high)));
}

INLINE Mask overlaps(Float a, Float b, float low, float high) {
  return lesser(a, b) <= high && greater(a, b) >= low;
}

/// What a centimetre of track scores in this medium.
INLINE Float track_weight(const Model* model, Plan plan, PaletteEntry medium, Float energy,
                          Mask active) {
  if (plan->track_score == TRACK_FLUENCE) return 1.0f;
  const bool own = plan->track_score == TRACK_LOCAL_KERMA;
  const Float factor =
      look_up_rates(model, plan->kerma_factors, own ? medium.material : 0, energy, true, active)
          .total;
  return own ? factor * medium.density : factor;
}

INLINE void walk_track(const Model* model, Scores* scores, Plan plan, Vec at, Emitted photon,
                       Float left, Uint noise, Mask active) {
  const Vec end = moved(at, photon.direction, left);
  active = active && overlaps(at.x, end.x, plan->low.x, plan->high.x) &&
           overlaps(at.y, end.y, plan->low.y, plan->high.y) &&
           overlaps(at.z, end.z, plan->low.z, plan->high.z);
  const Int first_bin = first_bin_for_energy(model, plan, photon.energy, active);
  for (active = active && first_bin >= 0; any_lane(active); noise += 0x9E3779B9U) {
    const Cell cell = cell_at(model, at, active);
    const PaletteEntry medium = contents_of(model, medium_in(model, cell, active), active);
    Box box = cell_box(model, cell, active);
    Int place = medium.region;
    if (plan->type == TALLY_MESH) {
      const Cell bin = mesh_bin(model, plan, plan->cuts_voxels, cell, at, active);
      place = mesh_place(plan, bin);
      if (plan->cuts_voxels) {
        const Mask in_grid = active && medium.region >= 0;
        cut_at_mesh(model, plan->x, bin.x, &box.low.x, &box.high.x, in_grid);
        cut_at_mesh(model, plan->y, bin.y, &box.low.y, &box.high.y, in_grid);
        cut_at_mesh(model, plan->z, bin.z, &box.low.z, &box.high.z, in_grid);
      }
    }
    const Reach reach = reach_in(box, at, photon.direction, left);
    const Float score = reach.distance * track_weight(model, plan, medium, photon.energy, active);
    const Float quanta = madd(score, plan->quanta_per_unit, one_to_two(noise) - 1.0f);
    FOR_EACH_LANE(lane, active && place >= 0 && quanta >= 1.0f) {
      add_to_bin(scores, plan->in_local_memory, lane_of(first_bin + place, lane),
                 (ulong)float_lane_of(quanta, lane));
    }
    at = arrival(box, at, photon.direction, reach);
    left -= reach.distance;
    active = active && reach.axis != NO_AXIS && left > 0.0f && holds(world_box(model), at);
  }
}

INLINE void score_track(const Model* model, Scores* scores, Vec from, Emitted photon, Float length,
                        Random random, Mask active) {
  if (!has(model, FEATURE_TRACK_TALLIES)) return;
  const TallySetup* tallies = &model->setup->tallies;
  for (int number = tallies->first_track; number < tallies->first_detector; ++number) {
    walk_track(model, scores, tally_plan(model, number), from, photon, length,
               rounding_noise(random), active);
  }
}
