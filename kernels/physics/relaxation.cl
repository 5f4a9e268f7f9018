// The filling of K and L vacancies, by EADL's transition probabilities. A K vacancy may pass to
// the L shells, and an L vacancy among them, so at most two photons come out, isotropically.
// Auger electrons and the energy of outer vacancies stay where the atom is.
#pragma once

#include "core/model.cl"

/// 0 for none.
typedef struct {
  Float first, second;
} Fluorescence;

INLINE VacancyFilling sample_filling(const Model* model, Int row, Random* random, Mask active) {
  const Float chance = uniform(random, active);
  for (;;) {
    const VacancyFilling filling =
        load_vacancy_filling(model->tables, model->setup->photons.fillings, row, active);
    const Mask later = active && chance > filling.cumulative;
    if (!any_lane(later)) return filling;
    SET(later, row, row + 1);
  }
}

INLINE Fluorescence relax(const Model* model, Int vacancy, Random* random, Mask active) {
  Fluorescence photons = {0.0f, 0.0f};
  Int waiting = -1;
  for (Mask open = active && vacancy >= 0; any_lane(open); open = open && vacancy >= 0) {
    const VacancyFilling filling = sample_filling(model, vacancy, random, open);
    const Mask shines = open && filling.photon_energy > 0.0f;
    SET(shines, photons.second, photons.first);
    SET(shines, photons.first, filling.photon_energy);
    SET(open && filling.second_vacancy >= 0, waiting, filling.second_vacancy);
    const Mask settled = filling.vacancy < 0;
    vacancy = settled ? waiting : filling.vacancy;
    SET(settled, waiting, (Int)-1);
  }
  return photons;
}
