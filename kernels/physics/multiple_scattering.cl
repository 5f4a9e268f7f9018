// The deflection at a hinge: all the elastic scattering of one step, from its Goudsmit-Saunderson
// distribution (screened Rutherford with Mott's spin correction), which the host tabulates.
#pragma once

#include "physics/charged_rates.cl"

INLINE Float hinge_versine(const Model* model, Int table_number, Float energy, Random* random,
                           Mask active) {
  const Int row = random_shape_row(model, table_number, energy, random, active);
  return sample_quantile(model->tables, model->setup->charged.deflections, row, random, active);
}
