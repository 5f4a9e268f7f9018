// Scores fluence and kerma from the length of a photon's flight in each bin. Woodcock tracking
// skips faces, so the flight is walked again here, from slice to slice along each axis.
//
// Each distance to a plane is a slice's own width over the pace, never a difference of large
// numbers. So a thin bin far from the origin gets its whole width, from either side.
#pragma once

#include "geometry/cells.cl"
#include "physics/photon_rates.cl"
#include "tally/filters.cl"
#include "tally/scores.cl"

/// The start of a sequence that rounds scores up or down without bias. It is a hash of the
/// photon's state and draws nothing, so that a tally changes no history.
INLINE Uint rounding_noise(Random random) {
  const Uint mixed = (random.value ^ random.value >> 16) * 0x85EBCA6BU + random.carry;
  return (mixed ^ mixed >> 13) * 0xC2B2AE35U;
}

/// Where a walk is along one axis.
typedef struct {
  Float per_cm;  // the length of flight that crosses 1 cm of the axis
  Float next;    // the length of flight to the end of the slice
  Int slice, step;
  Int voxel, place;  // the slice's parts
} Walker;

INLINE Float flight_per_cm(Float direction) {
  return quotient(1.0f, greater(fabs(direction), 1e-20f));
}

/// The length of flight until the coordinate comes within the tally's range; negative once it has.
INLINE Float length_to_range(__global const TrackAxis* axis, Float at, Float direction) {
  return (direction < 0.0f ? at - axis->high : axis->low - at) * flight_per_cm(direction);
}

/// Where the flight first is within the range on every axis: exactly on the last face to be passed.
INLINE Float entry_along(__global const TrackAxis* axis, Float at, Float direction, Float entry) {
  const Float face = direction < 0.0f ? (Float)axis->high : (Float)axis->low;
  return length_to_range(axis, at, direction) == entry ? face : madd(direction, entry, at);
}

INLINE Mask is_past(__global const TrackAxis* axis, Float at, Float direction) {
  return direction < 0.0f ? at <= axis->low : at >= axis->past;
}

INLINE Walker start_walker(const Model* model, __global const TrackAxis* axis, Int cell, Float at,
                           Float direction, Mask active) {
  const MeshSpan span = load_mesh_span(model->plans, axis->spans, cell, active);
  const Int number = find_bin(model->plans, axis->edges, at, span.first, span.last, active);
  const TrackSlice slice = load_track_slice(model->plans, axis->slices, number, active);
  const Float gap = direction < 0.0f ? at - slice.low : slice.high - at;
  return (Walker){flight_per_cm(direction),
                  (direction == 0.0f ? 1.0f : greater(gap, 0.0f)) * flight_per_cm(direction),
                  axis->slices + number,
                  direction < 0.0f ? (Int)-1 : (Int)1,
                  slice.voxel,
                  slice.place};
}

/// Goes `length` on, and into `slice` in the lanes that `cross` this axis.
INLINE void advance_walker(Walker* walker, Float length, TrackSlice slice, Mask cross) {
  walker->next = cross ? (slice.high - slice.low) * walker->per_cm : walker->next - length;
  SET(cross, walker->slice, walker->slice + walker->step);
  SET(cross, walker->voxel, slice.voxel);
  SET(cross, walker->place, slice.place);
}

/// The quanta that a centimetre of track scores, in the local material for each g/cm3.
INLINE Float quanta_per_cm(const Model* model, __global const TrackPlan* track,
                           const Particle* photon, Int material, Mask active) {
  const Float quanta = track->quanta_per_unit * to_float(weight_of(photon));
  if (track->score == TRACK_FLUENCE) return quanta;
  return quanta * look_up_rates(model, model->plans, track->kerma_factors, material, photon->energy,
                                true, active)
                      .total;
}

INLINE void walk_track(const Model* model, Scores* scores, Plan plan, const Particle* photon,
                       Vec from, Mask active) {
  __global const TrackPlan* track = &plan->track;
  const Vec along = photon->direction;
  const Float entry = greater(greater(length_to_range(&track->x, from.x, along.x),
                                      length_to_range(&track->y, from.y, along.y)),
                              greater(length_to_range(&track->z, from.z, along.z), 0.0f));
  const Vec at = {entry_along(&track->x, from.x, along.x, entry),
                  entry_along(&track->y, from.y, along.y, entry),
                  entry_along(&track->z, from.z, along.z, entry)};
  Float left = inner(difference(photon->position, at), along);
  active = active && left > 0.0f && !is_past(&track->x, at.x, along.x) &&
           !is_past(&track->y, at.y, along.y) && !is_past(&track->z, at.z, along.z);
  const Int first_bin = first_bin_of(model, plan, photon, active);
  active = active && first_bin >= 0;
  if (!any_lane(active)) return;

  const Cell cell = cell_at(model, at, active);
  Walker x = start_walker(model, &track->x, cell.x, at.x, along.x, active);
  Walker y = start_walker(model, &track->y, cell.y, at.y, along.y, active);
  Walker z = start_walker(model, &track->z, cell.z, at.z, along.z, active);
  const bool own = track->score == TRACK_LOCAL_KERMA;
  Int material = 0;
  Float per_cm = quanta_per_cm(model, track, photon, material, active);

  for (Uint noise = rounding_noise(photon->random); any_lane(active); noise += 0x9E3779B9U) {
    const Float length = lesser(lesser(x.next, y.next), lesser(z.next, left));
    Int place = x.place + y.place + z.place;
    Float scored = length;
    if (own || plan->by_region) {
      const PaletteEntry medium =
          contents_of(model, medium_of_voxel(model, x.voxel + y.voxel + z.voxel, active), active);
      if (plan->by_region) place = medium.region;
      const Mask changed = active && medium.material != material;
      if (own && any_lane(changed)) {
        SET(changed, material, medium.material);
        SET(changed, per_cm, quanta_per_cm(model, track, photon, material, changed));
      }
      if (own) scored *= medium.density;
    }
    const Float quanta = madd(scored, per_cm, one_to_two(noise) - 1.0f);
    FOR_EACH_LANE(lane, active && quanta >= 1.0f) {
      add_to_bin(scores, plan->filters.in_local_memory, lane_of(first_bin + place, lane),
                 (ulong)float_lane_of(quanta, lane));
    }

    left -= length;
    active = active && left > 0.0f;
    const Mask across_x = x.next == length;
    const Mask across_y = !across_x && y.next == length;
    const Int next = across_x ? x.slice + x.step : across_y ? y.slice + y.step : z.slice + z.step;
    const TrackSlice slice = load_track_slice(model->plans, 0, next, active);
    advance_walker(&x, length, slice, across_x);
    advance_walker(&y, length, slice, across_y);
    advance_walker(&z, length, slice, !across_x && !across_y);
    active = active && slice.place >= 0;
  }
}

/// Scores the flight that has brought the photon to where it is.
INLINE void score_tracks(const Model* model, Scores* scores, const Particle* photon, Vec from,
                         Mask active) {
  if (!has(model, track_tallies)) return;
  const TallySetup* tallies = &model->setup->tallies;
  for (int number = tallies->first_track; number < tallies->first_detector; ++number) {
    walk_track(model, scores, tally_plan(model, number), photon, from, active);
  }
}
