// Photoelectric absorption: the shell by EPDL97's subshell cross sections, and the electron's angle
// by Sauter's K-shell distribution (1931), used for every shell.
// Only K and L shells whose vacancies can give a photon above the cut-off are told apart; for any
// other, the electron takes the whole energy.
#pragma once

#include "physics/outcomes.cl"
#include "physics/photon_rates.cl"

typedef struct {
  Float binding;
  Int fillings;  // negative: no vacancy to follow
} Vacancy;

INLINE Vacancy ionised_shell(const Model* model, Int material, Float energy, Random* random,
                             Mask active) {
  const PhotonSetup* photons = &model->setup->photons;
  const MaterialShells shells =
      load_material_shells(model->tables, photons->material_shells, material, active);
  Vacancy vacancy = {0.0f, -1};
  Mask open = active && shells.fluorescent > 0;
  if (!any_lane(open)) return vacancy;

  const GridPlace place = photon_place(model, energy);
  Float left = uniform(random, open) * cross_sections(model, material, energy, open).photoelectric;
  for (int i = 0; any_lane(open); ++i, open = open && i < shells.fluorescent) {
    const FluorescentShell shell = load_fluorescent_shell(
        model->tables, photons->fluorescent_shells, shells.first_fluorescent + i, open);
    const Mask reached = open && energy >= shell.binding;
    const Float cross_section =
        interpolate(model->tables, photons->shell_cross_sections, shell.cross_sections + place.bin,
                    place.fraction, reached);
    SET(reached, left, madd(-shell.mass_fraction, cross_section, left));
    const Mask chosen = reached && left < 0.0f;
    SET(chosen, vacancy.binding, shell.binding);
    SET(chosen, vacancy.fillings, shell.transitions);
    open = open && !chosen;
  }
  return vacancy;
}

/// In t = 1 - cos(theta), Sauter's density is t / (A + t)^3, which inverts, times
/// g = (2 - t) (1 / (A + t) + beta gamma (gamma - 1) (gamma - 2) / 2), which is largest at t = 0.
INLINE Float sauter_versine(Float kinetic, Random* random, Mask active) {
  const Float tau = kinetic * (1.0f / ELECTRON_MASS_MEV);
  const Float gamma = 1.0f + tau;
  const Float beta_gamma = root(tau * (tau + 2.0f));
  const Float a = quotient(1.0f, beta_gamma * (gamma + beta_gamma));  // 1 / beta - 1
  const Float spin = 0.5f * beta_gamma * tau * (tau - 1.0f);
  const Float largest = 2.0f * (quotient(1.0f, a) + spin);
  Float versine = 0.0f;
  for (Mask open = active; any_lane(open);) {
    const Float r = root(uniform(random, open));
    const Float t = quotient(2.0f * a * r, madd(2.0f, 1.0f - r, a));
    SET(open, versine, t);
    const Float height = uniform(random, open) * largest;
    open = open && height > (2.0f - t) * (quotient(1.0f, a + t) + spin);
  }
  return versine;
}
