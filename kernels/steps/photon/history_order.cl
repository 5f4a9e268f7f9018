// Which history a ticket stands for.
#pragma once

#include "source/phase_space.cl"

typedef struct {
  Random number;  // its low and high words
  Int place;      // as sample_primary takes it
  Int slot;       // of a sparse tally: the lowest bits of its tag
} History;

/// `ordinal` counts from the round's first history.
INLINE History history_at(const Model* model, const Work* work, Uint ordinal) {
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
