// Atomic data for Z = 1 to 100, unpacked from the tables built into the program. Energies are in
// MeV, cross sections in cm2 per atom, and momenta in units of the electron's m c.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "physics/curve.hpp"

namespace clatter {

/// K, L1, L2 and L3: the shells whose vacancies are followed.
inline constexpr int inner_shell_count = 4;

/// One way to fill a vacancy.
struct Transition {
  double probability = 0;
  double photon_energy = 0;              // 0 for an Auger or Coster-Kronig transition
  std::array<int, 2> vacancies{-1, -1};  // the inner shells left open; -1 for any other
};

struct InnerShell {
  double binding_energy = 0;
  Curve photoelectric;
  std::vector<Transition> transitions;  // probabilities sum to 1; none where no data exist
};

/// A subshell in the impulse approximation.
struct ComptonShell {
  double electrons = 0;
  double binding_energy = 0;
  Curve profile;  // J(p_z) of one electron, from p_z = 0 to the last point; J is even, of area 1
};

/// A subshell as the density effect sees it.
struct Oscillator {
  double electrons = 0;
  double binding_energy = 0;
  bool conducts = false;  // in the pure element
};

/// Seltzer and Berger's (beta / Z)^2 k dsigma/dk. Every element has the same two grids.
struct BremsstrahlungTable {
  std::vector<double> log_energies;
  std::vector<double> fractions;  // the photon's share of the kinetic energy, from 0 to 1
  std::vector<double> values;     // [energy][fraction]
};

/// Mott's cross section over Rutherford's: [speed][angle], for beta = 0.05, 0.10, ... 1 and
/// sin(theta / 2) = 0, 0.025, ... 1.
struct MottTable {
  static constexpr int speeds = 20;
  static constexpr int angles = 41;
  std::vector<double> ratios;
};

struct Element {
  int atomic_number = 0;
  std::string symbol;
  std::string name;
  double atomic_weight = 0;  // g/mol

  Curve coherent;
  Curve incoherent;
  Curve photoelectric;
  Curve pair;
  Curve triplet;
  Curve form_factor;          // F(q), with q = 2 (E / m c^2) sin(theta / 2)
  Curve scattering_function;  // S(q), which rises from 0 to Z
  Curve fluorescence_energy;  // the mean energy that all shells radiate after photoabsorption
  Curve compton_transfer;     // the electron's mean share in incoherent scattering
  std::vector<InnerShell> inner_shells;  // as many as the atom has
  std::vector<ComptonShell> compton_shells;

  std::vector<Oscillator> oscillators;
  BremsstrahlungTable bremsstrahlung;
  MottTable electron_mott;
  MottTable positron_mott;
};

inline constexpr int heaviest_element = 100;

/// Unpacks an element on first use. Safe to call from several threads.
const Element& element(int atomic_number);

}  // namespace clatter
