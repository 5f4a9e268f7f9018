#include "problem/air_kerma.hpp"

#include <fmt/core.h>

#include <cmath>

#include "physics/attenuation.hpp"
#include "physics/materials.hpp"
#include "problem/beam.hpp"
#include "problem/spectrum.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

/// The spectrum's mean of E mu_en / rho in air, in MeV cm2/g.
double air_kerma_per_fluence(const Spectrum& spectrum) {
  std::vector<double> energies;
  std::vector<double> weights;
  for (const SpectrumBin& bin : spectrum) {
    if (bin.low == bin.high) {
      energies.push_back(bin.low);
      weights.push_back(bin.weight);
    }
    // Steps of 0.5%, as mu_en falls with the cube of the energy at first.
    for (double low = bin.low; low < bin.high;) {
      const double high = std::fmin(1.005 * low, bin.high);
      energies.push_back((low + high) / 2);
      weights.push_back(bin.weight * (share_below(bin, high) - share_below(bin, low)));
      low = high;
    }
  }
  const std::vector<double> mu_en =
      mass_energy_absorption(builtin_material("air").value(), energies);
  double sum = 0;
  for (std::size_t i = 0; i < energies.size(); ++i) sum += weights[i] * energies[i] * mu_en[i];
  return sum;
}

}  // namespace

double free_air_kerma(const std::vector<Source>& sources, Vector point) {
  double kerma = 0;
  for (const Source& source : sources) {
    if (source.particle != ParticleKind::photon) continue;
    if (source.type == SourceType::pencil || source.type == SourceType::volume) {
      throw InputError(fmt::format(
          "a {} source has no air kerma at a point; scale by `particles`, or use a parallel, "
          "divergent or isotropic source",
          name_of(source.type)));
    }
    kerma += source.weight * free_fluence(source, point) * air_kerma_per_fluence(source.spectrum);
  }
  return kerma * gray_per_mev_per_gram;
}

}  // namespace clatter
