// A source particle's energy: a line, or a piece of a spectrum with a flat or sloping density.
#pragma once

#include "core/model.cl"

INLINE Float source_energy(const Model* model, const EnergyPlan* plan, Random* random,
                           Mask active) {
  if (!has(model, spectrum) || plan->count == 0) return plan->line;
  const Int number = sample_alias(model->plans, plan->alias, plan->count, random, active);
  const SpectrumPiece piece = load_spectrum_piece(model->plans, plan->pieces, number, active);
  // The density 1 + tilt x on (-1, 1): take x evenly, then keep its sign or change it.
  const Float x = uniform_signed(random, active);
  const Float tilted = uniform_signed(random, active) < piece.tilt * x ? x : -x;
  return madd(madd(tilted, 0.5f, 0.5f), piece.width, piece.low);
}
