// Atomic data for Z = 1 to 100, unpacked from the tables built into the program. Energies are in
// MeV, cross sections in cm2 per atom, and momenta in units of the electron's m c.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace clatter {

/// A tabulated function. An absorption edge is two points with one x.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;

  /// Interpolates; at an edge it gives the value above. Zero below the first point.
  double operator()(double at) const;
};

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
  Curve profile;  // J(p_z) of one electron, from p_z = 0 to the last point; J is even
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
  std::vector<InnerShell> inner_shells;
  std::vector<ComptonShell> compton_shells;
};

inline constexpr int heaviest_element = 100;

/// Unpacks an element on first use. Safe to call from several threads.
const Element& element(int atomic_number);

}  // namespace clatter
