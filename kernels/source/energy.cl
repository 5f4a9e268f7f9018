// A source particle's energy: a line, or a piece of a spectrum with a flat or sloping density.
#pragma once

#include "core/model.cl"

INLINE Float source_energy(const Model* model, const SourcePlan* source, Random* random,
                           Mask active) {
  if (!has(model, FEATURE_SPECTRUM) || source->spectrum_pieces == 0) return source->energy;
  const Int number =
      sample_alias(model, source->spectrum_alias, source->spectrum_pieces, random, active);
  const SpectrumPiece piece = load_spectrum_piece(model, source->spectrum, number, active);
  // The density 1 + tilt x on (-1, 1): take x evenly, then keep its sign or change it.
  const Float x = uniform_signed(random, active);
  const Float tilted = uniform_signed(random, active) < piece.tilt * x ? x : -x;
  return madd(madd(tilted, 0.5f, 0.5f), piece.width, piece.low);
}
