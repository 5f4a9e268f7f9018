// What a length of a photon's track is worth as fluence or kerma.
#pragma once

#include "physics/photon_rates.cl"
#include "tally/filters.cl"
#include "tally/scores.cl"

/// The start of a sequence that rounds scores up or down without bias. It is a hash of the
/// photon's state and draws nothing, so that a tally changes no history.
INLINE Uint rounding_noise(Random random) {
  const Uint mixed = (random.value ^ random.value >> 16) * 0x85EBCA6BU + random.carry;
  return (mixed ^ mixed >> 13) * 0xC2B2AE35U;
}

INLINE Uint next_noise(Uint noise) { return noise + 0x9E3779B9U; }

/// The quanta that a centimetre scores; for local kerma, in `material` and for each g/cm3.
typedef struct {
  bool is_local;
  Table factors;
  Float per_factor;
  Int material;
  Float per_cm;
} TrackWorth;

INLINE Float kerma_worth(const Model* model, const TrackWorth* worth, const Particle* photon,
                         Int material, Mask active) {
  return worth->per_factor *
         look_up_rates(model, model->plans, worth->factors, material, photon->energy, true, active)
             .total;
}

INLINE TrackWorth track_worth(const Model* model, __global const TrackPlan* track, int score,
                              const Particle* photon, Mask active) {
  const Float quanta = track->quanta_per_unit * to_float(weight_of(photon));
  TrackWorth worth = {score == TRACK_LOCAL_KERMA, track->kerma_factors, quanta, -1, quanta};
  if (score == TRACK_MEDIUM_KERMA) worth.per_cm = kerma_worth(model, &worth, photon, 0, active);
  return worth;
}

/// The quanta for a centimetre in this medium. `known` spares most look-ups.
INLINE Float worth_in(const Model* model, const Particle* photon, PaletteEntry medium,
                      TrackWorth* known, Mask active) {
  if (!known->is_local) return known->per_cm;
  const Mask changed = active && medium.material != known->material;
  if (any_lane(changed)) {
    SET(changed, known->per_cm, kerma_worth(model, known, photon, medium.material, changed));
    SET(changed, known->material, medium.material);
  }
  return known->per_cm * medium.density;
}

INLINE void add_rounded(Scores* scores, FilterPlan filters, Int bin, Float quanta, Uint noise,
                        Mask active) {
  quanta += one_to_two(noise) - 1.0f;
  FOR_EACH_LANE(lane, active && quanta >= 1.0f) {
    add_to_bin(scores, filters.in_local_memory, lane_of(bin, lane),
               (ulong)float_lane_of(quanta, lane));
  }
}
