// Bremsstrahlung above the photon cut-off, from Seltzer and Berger's (1986) cross sections. The
// photon's energy k comes from 1 / k, and the tabulated k dsigma/dk keeps the attempt or makes it a
// null collision. Positrons use the electrons' spectrum. The charged particle is not deflected.
#pragma once

#include "physics/charged_rates.cl"
#include "physics/forward_lobe.cl"

/// Returns the photon.
INLINE Scattering radiate(const Model* model, Int material, Float kinetic, Random* random,
                          Mask active) {
  const Float least = model->setup->photons.cutoff;
  const Float kappa = lesser(
      exponential(logarithm(quotient(least, kinetic)) * uniform(random, active)), 0x1.fffffep-1f);
  const Float column = kappa * (float)BREMSSTRAHLUNG_STEPS;
  const Int step = to_int(column);
  const Int row = random_shape_row(model, material, kinetic, random, active);
  const Float kept =
      interpolate(model->tables, model->setup->charged.bremsstrahlung,
                  row * (BREMSSTRAHLUNG_STEPS + 1) + step, column - to_float(step), active);
  const Mask happened = uniform(random, active) < kept && kinetic > least && active;
  return (Scattering){kappa * kinetic, forward_lobe_versine(kinetic, random, active), happened};
}
