// Rayleigh scattering: Thomson's (1 + cos^2 theta) / 2 times the squared form factor, summed over
// a material's atoms. q^2 comes from F^2 alone, whatever the energy; an attempt beyond 180 degrees,
// or one that Thomson's factor rejects, is a null collision.
// Neglects interference between atoms, and anomalous scattering in the angle.
#pragma once

#include "core/model.cl"
#include "physics/outcomes.cl"

INLINE Scattering scatter_rayleigh(const Model* model, Int material, Float energy, Random* random,
                                   Mask active) {
  const Float q2 =
      sample_quantile(model->tables, model->setup->photons.form_factors, material, random, active);
  const Float t =
      moderate_quotient(q2 * (0.5f * ELECTRON_MASS_MEV * ELECTRON_MASS_MEV), square(energy));
  const Float chance = uniform(random, active);  // against Thomson's 1 - t + t^2 / 2
  return (Scattering){energy, t,
                      active && t <= 2.0f && chance < madd(t, madd(t, 0.5f, -1.0f), 1.0f)};
}
