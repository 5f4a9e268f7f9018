// A material's photon coefficients, in cm2/g, at an energy in MeV. All are zero in vacuum.
#pragma once

#include <span>
#include <vector>

#include "physics/material.hpp"

namespace clatter {

struct MassAttenuation {
  double coherent = 0;
  double incoherent = 0;
  double photoelectric = 0;
  double pair = 0;
  double triplet = 0;

  [[nodiscard]] double total() const {
    return coherent + incoherent + photoelectric + pair + triplet;
  }
};

/// At an absorption edge, the values above it.
MassAttenuation mass_attenuation(const Material& material, double energy);

/// The energies of all absorption edges from 1 keV up, rising.
std::vector<double> absorption_edges(const Material& material);

/// The mass energy-absorption coefficient at each of `energies`. Ask for many in one call: the
/// material's radiative yields are worked out once a call.
std::vector<double> mass_energy_absorption(const Material& material,
                                           std::span<const double> energies);

/// What photons give to charged particles, before those radiate.
double mass_energy_transfer(const Material& material, double energy);

}  // namespace clatter
