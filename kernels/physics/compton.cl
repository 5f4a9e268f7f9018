// Compton scattering, in three models. Each starts from an angle by Klein and Nishina.
//   free     keeps every attempt.
//   bound    keeps the share S(q) / Z, where S is the incoherent scattering function.
//   doppler  is the relativistic impulse approximation (Ribberfors 1975), in the form of Brusa et
//            al. (1996): a shell by its occupancy, p_z from its profile, and the attempt is kept if
//            it gives the electron more than its binding energy.
// Neglects polarisation, double Compton scattering and the fluorescence that follows ionisation.
#pragma once

#include "core/model.cl"
#include "physics/outcomes.cl"

INLINE Float klein_nishina_versine(const Model* model, Float energy, Random* random, Mask active) {
  const PhotonSetup* photons = &model->setup->photons;
  const GridPlace row =
      place_on_grid(energy, KLEIN_NISHINA_GRID_BITS, photons->first_klein_nishina_row);
  const Uint bits = random_bits(random, active);
  const Int column = int_of_bits(bits / (uint)(0x100000000UL / KLEIN_NISHINA_PIECES));
  const Float within = one_to_two(bits * (uint)KLEIN_NISHINA_PIECES) - (1.0f - 0x1p-24f);
  const KleinNishinaPiece piece = load_klein_nishina_piece(
      model->tables, photons->klein_nishina, row.bin * KLEIN_NISHINA_PIECES + column, active);
  return madd(madd(piece.by_both, row.fraction, piece.by_probability), within,
              madd(piece.by_energy, row.fraction, piece.corner));
}

typedef struct {
  Float binding;
  Float momentum;  // |p_z| / m c
} StruckElectron;

INLINE StruckElectron strike_electron(const Model* model, Int material, Random* random,
                                      Mask active) {
  const PhotonSetup* photons = &model->setup->photons;
  const MaterialShells shells =
      load_material_shells(model->tables, photons->material_shells, material, active);
  const Int spot = int_of_bits(random_bits(random, active) >> 12) * shells.shells;
  const ShellColumn column =
      load_shell_column(model->tables, photons->shells, shells.first_shell + (spot >> 20), active);
  const Mask own = one_to_two(uint_of_bits(spot) << 12) - 1.0f < column.keep;
  const Int profile = own ? column.profiles & 0xFFFF : column.profiles >> 16;
  return (StruckElectron){
      own ? column.own_binding : column.alias_binding,
      sample_quantile(model->tables, photons->profiles, profile, random, active)};
}

/// `tau` is the Compton line over the incoming energy E, and t = 1 - cos(theta). An electron with
/// the momentum p_z m c along the scattering vector leaves the photon
///   E' = E tau (1 - p_z^2 tau cos(theta) + p_z q) / (1 - p_z^2 tau^2),
///   q^2 = 1 - 2 tau cos(theta) + tau^2 (1 - p_z^2 sin^2(theta)).
INLINE Scattering doppler_broadened(const Model* model, Int material, Float energy, Float t,
                                    Float tau, Random* random, Mask active) {
  const StruckElectron electron = strike_electron(model, material, random, active);
  const Float cosine = 1.0f - t;
  const Float s_tau = square(electron.momentum) * tau;
  const Float q2 = madd(tau + tau, t, square(1.0f - tau));  // momentum transfer, over E / c
  const Float q = positive_root(madd(-s_tau * tau, t * (2.0f - t), q2));
  // The profile is even, and the cross section has a factor F = 1 + slope p_z: it sets the sign.
  const Float slope_times_q = madd(tau, tau - cosine, q2);
  const Mask approaching =
      uniform_signed(random, active) * q < slope_times_q * lesser(electron.momentum, 0.2f);
  const Float p_z = approaching ? electron.momentum : -electron.momentum;
  const Float scattered =
      quotient(energy * tau * madd(p_z, q, madd(-s_tau, cosine, 1.0f)), madd(-s_tau, tau, 1.0f));
  return (Scattering){scattered, t, active && energy - scattered > electron.binding};
}

INLINE Float unbound_share(const Model* model, Int material, Float k, Float t, Mask active) {
  const Float q = bounded(k * root(t + t), 0x1p-14f, 0x1.fffp5f);
  const GridPlace place =
      place_on_grid(q, BINDING_GRID_BITS, bin_of_octave(BINDING_LOWEST_OCTAVE, BINDING_GRID_BITS));
  const Int row = material * ((BINDING_OCTAVES << BINDING_GRID_BITS) + 1);
  return interpolate(model->tables, model->setup->photons.binding, row + place.bin, place.fraction,
                     active);
}

/// Klein and Nishina's dsigma/dOmega over r_e^2 / 2.
INLINE Float klein_nishina(Float energy, Float t) {
  const Float loss = madd(energy * (1.0f / ELECTRON_MASS_MEV), t, 1.0f);
  const Float tau = quotient(1.0f, loss);
  return square(tau) * madd(t, t - 2.0f, tau + loss);
}

/// An attempt at the versine t. The Compton line is tau E, with tau = 1 / (1 + k t) and
/// k = E / m c^2.
INLINE Scattering compton_at(const Model* model, Int material, Float energy, Float t,
                             Random* random, Mask active) {
  const Float k = energy * (1.0f / ELECTRON_MASS_MEV);
  const Float tau = moderate_quotient(1.0f, madd(k, t, 1.0f));
  if (has(model, doppler)) {
    return doppler_broadened(model, material, energy, t, tau, random, active);
  }
  Mask kept = active;
  if (has(model, bound)) {
    kept = uniform(random, active) < unbound_share(model, material, k, t, active) && active;
  }
  return (Scattering){energy * tau, t, kept};
}

INLINE Scattering scatter_compton(const Model* model, Int material, Float energy, Random* random,
                                  Mask active) {
  const Float t = klein_nishina_versine(model, energy, random, active);
  return compton_at(model, material, energy, t, random, active);
}

/// The electron goes along the momentum that the photon lost.
INLINE Vec compton_recoil(Emitted incoming, Emitted scattered) {
  return direction_of(
      moved(scaled(incoming.direction, incoming.energy), scattered.direction, -scattered.energy),
      incoming.direction);
}
