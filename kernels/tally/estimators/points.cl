// Scores fluence and kerma at evenly spaced points of a flight, from a random start. The
// expectation is that of the whole track, for a fraction of its additions.
#pragma once

#include "core/warp.cl"
#include "tally/estimators/track_worth.cl"

/// Under `thins_out`, points in air are this many times sparser, and each counts for that many.
#define THINNING 16

#define POINTS_A_FLIGHT 16

INLINE Float point_spacing(const Model* model, Mask thin_zone) {
  const TallySetup* tallies = &model->setup->tallies;
  return tallies->point_spacing *
         (thin_zone && (Int)has(model, thins_out) != 0 ? (Float)THINNING : (Float)1.0f);
}

/// Flights of about one length keep a warp's lanes busy together.
INLINE Float longest_sampled(const Model* model, Mask thin_zone) {
  return POINTS_A_FLIGHT * point_spacing(model, thin_zone);
}

INLINE void sample_track(const Model* model, Scores* scores, Plan plan, const BinsPlan* bins,
                         const Segment* flight, Mask active) {
  const Float spacing = point_spacing(model, flight->thin);
  const Float length = inner(difference(flight->to, flight->from), flight->direction);
  Uint noise = rounding_noise(flight->random);
  Float along = spacing * (one_to_two(noise) - 1.0f);
  const Int first_bin = first_bin_of(model, bins, flight, &active);
  active = active && along < length;
  if (!any_lane(active)) return;

  const Mask may_thin = !flight->thin && (Int)has(model, thins_out) != 0;
  TrackWorth known = track_worth(model, plan, bins, flight, active);
  noise = rounding_noise((Random){noise, flight->random.value});
  for (; any_lane(active); noise = next_noise(noise)) {
    const Vec at = moved(flight->from, flight->direction, along);
    const Place place = place_along(model, flight->place.medium, at, active);
    const Mask thinned = may_thin && place.contents.density < THIN_DENSITY;
    const Mask scored =
        active && place.contents.region >= 0 && (!thinned || noise % THINNING == 0U);

    if (any_lane(scored)) {
      const Float stands_for = thinned ? spacing * THINNING : spacing;
      add_rounded_at(model, scores, bins, first_bin, spot_of(model, bins, &place, at, scored),
                     stands_for * worth_in(model, place.contents, &known, scored), noise, scored);
    }
    along += spacing;
    active = active && along < length;
  }
}

ROUTINE void score_points(const Model* model, Scores* scores, const Segment* flight, Mask active) {
  const TallySetup* tallies = &model->setup->tallies;
  FOR_EACH_TALLY(number, model, points, tallies->first_points, tallies->first_crossing) {
    const Plan plan = tally_plan(model, number);
    const BinsPlan bins = known_bins(points, plan->bins);
    const uint together = company();
    sample_track(model, scores, plan, &bins, flight, active);
    meet_again(together);
  }
}
