// Hands a step's segment to the estimators. Steps know the tallies only through this file.
#pragma once

#include "tally/estimators/crossing.cl"
#include "tally/estimators/deposit.cl"
#include "tally/estimators/points.cl"
#include "tally/estimators/stretch.cl"
#include "tally/estimators/track.cl"

/// What a segment is of. It is a constant at each call, so the other estimators' code goes.
enum { INTERACTION, PHOTON_FLIGHT, CHARGED_STRETCH, BEYOND_WORLD };

INLINE void score(const Model* model, Scores* scores, int part, const Segment* segment,
                  Mask active) {
  if (part == PHOTON_FLIGHT) {
    score_tracks(model, scores, segment, active);
    score_points(model, scores, segment, active);
  }
  if (part == CHARGED_STRETCH) score_stretches(model, scores, segment, active);
  if (part == INTERACTION || part == CHARGED_STRETCH)
    score_deposits(model, scores, segment, active);
  const int crossed = part == BEYOND_WORLD      ? PRESENT
                      : part == PHOTON_FLIGHT   ? INNER_FACE
                      : part == CHARGED_STRETCH ? BY_KIND
                                                : 0;
  if (crossed != 0 && some(model, crossings, crossed))
    score_crossings(model, scores, segment, active);
}

/// Whether anything is scored beyond the world. A photon then keeps its scatter class.
INLINE bool scores_beyond(const Model* model) { return some(model, crossings, PRESENT); }

/// Whether it matters where a photon's last flight ends.
INLINE bool scores_flights(const Model* model) {
  return some(model, tracks, PRESENT) || some(model, points, PRESENT) || scores_beyond(model);
}

/// Whether each loss has to be scored where it falls. Else those within a voxel go to the same
/// bins.
INLINE bool scores_each_loss(const Model* model) { return some(model, deposits, CUTS_VOXELS); }

/// Cuts a flight that would take too many samples, and returns those lanes. A flight has no memory.
INLINE Mask limit_flight(const Model* model, Zone zone, Float* limit, Mask* thin, Mask active) {
  if (!some(model, points, PRESENT)) return NO_LANES;
  *thin = is_thin(model, zone, active);
  const Mask pauses = *limit > longest_sampled(model, *thin);
  SET(pauses, *limit, longest_sampled(model, *thin));
  return pauses;
}
