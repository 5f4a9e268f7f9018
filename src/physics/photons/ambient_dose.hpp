// The ambient dose equivalent H*(10) of photons, from ICRP Publication 74 (1996), table A.21.
#pragma once

#include "physics/curve.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"

namespace clatter {

/// Under this energy it is 0.
inline constexpr double least_ambient_energy = 0.01;

/// In Sv cm2. Its ratio to the air kerma is interpolated between the table's energies, and keeps
/// its last value above them.
inline std::vector<double> ambient_dose_per_fluence(std::vector<double> energies) {
  const std::vector<double> listed{0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1,
                                   0.15, 0.2,   0.3,  0.4,  0.5,  0.6,  0.8,  1,    1.5,
                                   2,    3,     4,    5,    6,    8,    10};
  const std::vector<double> picosieverts{0.061, 0.83, 1.05, 0.81, 0.64, 0.55, 0.51, 0.53, 0.61,
                                         0.89,  1.2,  1.8,  2.38, 2.93, 3.44, 4.38, 5.2,  6.9,
                                         8.6,   11.1, 13.4, 15.5, 17.6, 21.6, 25.6};
  // Kerma counts what the electrons radiate too.
  const auto kerma = [air = builtin_material("air").value()](double energy) {
    return energy * mass_energy_transfer(air, energy);
  };
  Curve ratio{listed};
  for (std::size_t i = 0; i < listed.size(); ++i)
    ratio.y.push_back(1e-12 * picosieverts[i] / kerma(listed[i]));
  ratio = along_power_laws(ratio, 1e-4);
  for (double& each : energies) each = ratio(each) * kerma(each);
  return energies;
}

}  // namespace clatter
