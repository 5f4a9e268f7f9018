// The mass energy-absorption coefficient, defined as in S. M. Seltzer, Radiat. Res. 136, 147
// (1993): the energy that each process gives to charged particles, less what these radiate.
#include <algorithm>
#include <cmath>

#include "physics/electrons/radiated_energy.hpp"
#include "physics/element.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"
#include "support/constants.hpp"

namespace clatter {
namespace {

constexpr int spectrum_points = 32;

/// The share that Compton electrons radiate. Binding matters only where that share is tiny, so
/// their spectrum is Klein and Nishina's.
double compton_radiated_share(const RadiatedEnergy& radiated, double energy) {
  const double k = energy / electron_mass;
  double transferred = 0;
  double lost = 0;
  for (int i = 0; i < spectrum_points; ++i) {
    const double kept = std::pow(1 + 2 * k, -(i + 0.5) / spectrum_points);
    const double t = (1 / kept - 1) / k;  // 1 - cos(theta)
    const double weight = kept * (kept + 1 / kept - t * (2 - t));
    transferred += weight * energy * (1 - kept);
    lost += weight * radiated(ParticleKind::electron, energy * (1 - kept));
  }
  return lost / transferred;
}

/// The share that a pair radiates. Its energy is divided by Bethe and Heitler's unscreened
/// high-energy formula, whose logarithm is kept positive near the threshold.
double pair_radiated_share(const RadiatedEnergy& radiated, double energy) {
  const double kinetic = energy - 2 * electron_mass;
  if (kinetic <= 0) return 0;
  double transferred = 0;
  double lost = 0;
  for (int i = 0; i < spectrum_points; ++i) {
    const double each = kinetic * (i + 0.5) / spectrum_points;
    const double share = (each + electron_mass) / energy;
    const double product = share * (1 - share);
    const double weight =
        (1 - 4 * product / 3) * std::max(std::log(2 * product * energy / electron_mass) - 0.5, 0.1);
    transferred += weight * kinetic;
    lost +=
        weight * (radiated(ParticleKind::electron, each) + radiated(ParticleKind::positron, each));
  }
  return lost / transferred;
}

/// The mean kinetic energy that stays in the material after photoabsorption.
double photoelectric_deposit(const Element& atom, const RadiatedEnergy& radiated, double energy) {
  double photoelectron = energy;
  for (const InnerShell& shell : atom.inner_shells) {
    if (shell.binding_energy > energy) continue;
    photoelectron -= shell.binding_energy;  // the innermost open shell takes most photons
    break;
  }
  return energy - atom.fluorescence_energy(energy) -
         radiated(ParticleKind::electron, photoelectron);
}

}  // namespace

std::vector<double> mass_energy_absorption(const Material& material,
                                           std::span<const double> energies) {
  std::vector<double> coefficients(energies.size());
  if (material.constituents.empty()) return coefficients;

  const RadiatedEnergy radiated(material);
  Curve compton_share{log_spaced(lowest_energy, highest_energy, 64)};
  for (const double energy : compton_share.x) {
    compton_share.y.push_back(compton_radiated_share(radiated, energy));
  }

  for (std::size_t i = 0; i < energies.size(); ++i) {
    const double energy = energies[i];
    const double compton_kept = 1 - compton_share(energy);
    const double pair_kept =
        (1 - 2 * electron_mass / energy) * (1 - pair_radiated_share(radiated, energy));
    for (const Constituent& part : material.constituents) {
      const Element& atom = element(part.atomic_number);
      coefficients[i] +=
          atoms_per_gram(part) *
          (atom.photoelectric(energy) * photoelectric_deposit(atom, radiated, energy) / energy +
           atom.incoherent(energy) * atom.compton_transfer(energy) * compton_kept +
           (atom.pair(energy) + atom.triplet(energy)) * pair_kept);
    }
  }
  return coefficients;
}

double mass_energy_transfer(const Material& material, double energy) {
  double sum = 0;
  for (const Constituent& part : material.constituents) {
    const Element& atom = element(part.atomic_number);
    sum += atoms_per_gram(part) *
           (atom.photoelectric(energy) * (1 - atom.fluorescence_energy(energy) / energy) +
            atom.incoherent(energy) * atom.compton_transfer(energy) +
            (atom.pair(energy) + atom.triplet(energy)) * (1 - 2 * electron_mass / energy));
  }
  return sum;
}

}  // namespace clatter
