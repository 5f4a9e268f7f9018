// Scores fluence and kerma from the length of a photon's flight in each bin. Woodcock tracking
// skips faces, so the flight is walked again here, from slice to slice along each axis.
//
// Each distance to a plane is a slice's own width over the pace, never a difference of large
// numbers. So a thin bin far from the origin gets its whole width, from either side.
#pragma once

#include "tally/estimators/round_track.cl"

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

/// A flight through one medium need not stop at the voxels' faces.
INLINE Walker start_walker(const Model* model, __global const TrackAxis* axis, Int cell, Float at,
                           Float direction, Mask one_medium, Mask active) {
#define OWN_TABLE(name) (one_medium ? (Int)axis->in_one_medium.name : (Int)axis->in_several.name)
  const MeshSpan span = load_mesh_span(model->plans, 0, OWN_TABLE(spans) + cell, active);
  const Int edges = OWN_TABLE(edges);
  const Int number = OWN_TABLE(slices) - edges +
                     find_bin(model->plans, 0, at, edges + span.first, edges + span.last, active);
  const TrackSlice slice = load_track_slice(model->plans, 0, number, active);
  const Float gap = direction < 0.0f ? at - slice.low : slice.high - at;
  return (Walker){flight_per_cm(direction),
                  (direction == 0.0f ? 1.0f : greater(gap, 0.0f)) * flight_per_cm(direction),
                  number,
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

INLINE void walk_track(const Model* model, Scores* scores, Plan plan, const BinsPlan* bins,
                       const Segment* flight, Mask active) {
  const Vec from = flight->from;
  const Int medium = flight->place.medium;
  __global const TrackPlan* track = &plan->track;
  const Vec along = flight->direction;
  const Float entry = greater(greater(length_to_range(&track->x, from.x, along.x),
                                      length_to_range(&track->y, from.y, along.y)),
                              greater(length_to_range(&track->z, from.z, along.z), 0.0f));
  const Vec at = {entry_along(&track->x, from.x, along.x, entry),
                  entry_along(&track->y, from.y, along.y, entry),
                  entry_along(&track->z, from.z, along.z, entry)};
  Float left = inner(difference(flight->to, at), along);
  active = active && left > 0.0f && !is_past(&track->x, at.x, along.x) &&
           !is_past(&track->y, at.y, along.y) && !is_past(&track->z, at.z, along.z);
  const Int first_bin = first_bin_of(model, bins, flight, &active);
  if (!any_lane(active)) return;

  const Cell cell = cell_at(model, at, active);
  Walker x = start_walker(model, &track->x, cell.x, at.x, along.x, medium >= 0, active);
  Walker y = start_walker(model, &track->y, cell.y, at.y, along.y, medium >= 0, active);
  Walker z = start_walker(model, &track->z, cell.z, at.z, along.z, medium >= 0, active);
  const bool needs_medium = is(bins, LOCAL_KERMA | BY_REGION);
  TrackWorth known = track_worth(model, plan, bins, flight, active);
  PaletteEntry contents = contents_of(model, medium, active && medium >= 0);

  // Slices in a row that score in one bin are added to it together.
  Int open_place = 0;
  Float open_quanta = 0.0f;
  Uint noise = rounding_noise(flight->random);
  while (any_lane(active)) {
    const Float length = lesser(lesser(x.next, y.next), lesser(z.next, left));
    const Int voxel = x.voxel + y.voxel + z.voxel;
    if (needs_medium && any_lane(active && medium < 0)) {
      const Int own = medium_of_voxel(model, voxel, active && medium < 0);
      contents = contents_of(model, medium < 0 ? own : medium, active);
    }
    const Int place = is(bins, BY_REGION | BY_STRUCTURE)
                          ? spot_of_voxel(model, bins, voxel, contents.region, active)
                          : x.place + y.place + z.place;
    const Mask moved_on = active && place != open_place;
    add_rounded_at(model, scores, bins, first_bin, open_place, open_quanta, noise, moved_on);
    SET(moved_on, noise, next_noise(noise));
    SET(moved_on, open_place, place);
    SET(moved_on, open_quanta, (Float)0.0f);
    const Float per_cm = worth_in(model, contents, &known, active);
    SET(active, open_quanta, madd(length, per_cm, open_quanta));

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
  add_rounded_at(model, scores, bins, first_bin, open_place, open_quanta, noise,
                 open_quanta > 0.0f);
}

ROUTINE void score_tracks(const Model* model, Scores* scores, const Segment* flight, Mask active) {
  const TallySetup* tallies = &model->setup->tallies;
  FOR_EACH_TALLY(number, model, tracks, tallies->first_track, tallies->first_points) {
    const Plan plan = tally_plan(model, number);
    const BinsPlan bins = known_bins(tracks, plan->bins);
    if (is(&bins, ROUND_MESH)) {
      walk_shells(model, scores, plan, &bins, flight, active);
    } else {
      walk_track(model, scores, plan, &bins, flight, active);
    }
  }
}
