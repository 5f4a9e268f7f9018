// Which history a ticket stands for.
#pragma once

#include "source/phase_space.cl"

typedef struct {
  Random number;  // its low and high words
  Int place;      // as sample_primary takes it
  Int slot;       // of a sparse tally: the lowest bits of its tag
} History;

// Points along tracks add to bins all over a mesh, faster than memory serves them. So a history's
// first random number, which places it along the field's second side, is taken from one of a few
// strata by the history's number, and a round runs one stratum after another.
enum { STRATA_BITS = 5 };

INLINE bool has_strata(const Model* model) {
  return some(model, points, PRESENT) && !has(model, beamlets) &&
         !some(model, sources, PHASE_SPACE);
}

INLINE Uint by_stratum(const Work* work, Uint ordinal) {
  const uint each = max((work->tickets - work->queued) >> STRATA_BITS, 1U);
  const Uint stratum = ordinal / each;
  return ordinal < ((work->tickets - work->queued) & -(1U << STRATA_BITS))
             ? (ordinal - stratum * each) << STRATA_BITS | stratum
             : ordinal;
}

INLINE void enter_stratum(const Model* model, Random* random, History history, Mask active) {
  const Uint stratum = (history.number.value + model->setup->seed_low) << (32 - STRATA_BITS);
  SET(active, random->value,
      ((random->value ^ random->carry) & ~0U >> STRATA_BITS | stratum) ^ random->carry);
}

/// `ordinal` counts from the round's first history.
INLINE History history_at(const Model* model, const Work* work, Uint ordinal) {
  if (has_strata(model)) ordinal = by_stratum(work, ordinal);
  const Uint low = work->history_low + ordinal;
  History history = {{low, work->history_high + (low < work->history_low ? (Uint)1 : (Uint)0)}};
  if (some(model, sources, PHASE_SPACE)) history.place = place_in_window(work->window, ordinal);
  if (!has(model, beamlets)) return history;

  const Sweep sweep = work->sweep;
  const uint beamlets = model->setup->sources.count;
  if (sweep.turns == 0) {
    history.place = int_of_bits((sweep.first_beamlet + ordinal) % beamlets);
    return history;
  }
  const Uint column = low / sweep.turns;
  const Uint beamlet = sweep.first_beamlet + column;
  const WideProduct number =
      multiply_wide(sweep.first_turn + low - column * sweep.turns, beamlets, beamlet);
  return (History){
      {number.low, number.high}, int_of_bits(beamlet), int_of_bits(sweep.first_slot + 2 * column)};
}
