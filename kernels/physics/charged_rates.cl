// Where an electron's or a positron's energy falls in a material's tables.
#pragma once

#include "core/model.cl"

/// Tables come in pairs for each material: for electrons, then for positrons.
INLINE Int charged_table_number(Int material, Int kind) { return 2 * material + kind; }

INLINE GridPlace charged_place(const Model* model, Int table_number, Float energy) {
  const ChargedSetup* charged = &model->setup->charged;
  GridPlace place = place_on_grid(energy, CHARGED_GRID_BITS, charged->first_bin);
  place.bin += table_number * charged->bins;
  return place;
}

/// How far the energy lies above the start of its bin, in MeV.
INLINE Float energy_into_bin(Float energy) {
  return energy - float_of_bits(int_of_bits(energy) & ~((1 << (23 - CHARGED_GRID_BITS)) - 1));
}

/// Distributions change slowly with energy and have coarse rows. Taking one of the two
/// neighbouring rows at random interpolates between them.
INLINE Int random_shape_row(const Model* model, Int table_number, Float energy, Random* random,
                            Mask active) {
  const ChargedSetup* charged = &model->setup->charged;
  const GridPlace place = place_on_grid(energy, CHARGED_SHAPE_GRID_BITS, charged->first_row);
  const Int row = table_number * charged->rows + place.bin;
  return uniform(random, active) < place.fraction ? row + 1 : row;
}
