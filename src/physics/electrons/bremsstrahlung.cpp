#include "physics/electrons/bremsstrahlung.hpp"

#include <algorithm>
#include <cmath>

#include "physics/element.hpp"
#include "physics/materials.hpp"

namespace clatter {
namespace {

/// A positron's radiative stopping power over an electron's: PENELOPE's fit to Kim's table.
double positron_factor(int atomic_number, const Kinematics& motion) {
  const double t = std::log1p(1e6 * motion.tau / (atomic_number * atomic_number));
  double exponent = 0;
  for (const double term :
       {-1.8080e-6, 7.0568e-5, -1.0595e-3, 7.7446e-3, -3.1516e-2, 6.1274e-2, -1.2359e-1}) {
    exponent = (exponent + term) * t;
  }
  return -std::expm1(exponent);
}

}  // namespace

double BremsstrahlungSpectrum::cross_section(double threshold) const {
  const auto& [x, y] = scaled;
  double sum = 0;
  for (std::size_t i = 1; i < x.size(); ++i) {
    const double low = std::max(x[i - 1], threshold / energy);
    if (low >= x[i]) continue;
    const double slope = (y[i] - y[i - 1]) / (x[i] - x[i - 1]);
    sum += (y[i] - slope * x[i]) * std::log(x[i] / low) + slope * (x[i] - low);
  }
  return sum;
}

double BremsstrahlungSpectrum::stopping_power(double threshold) const {
  const auto& [x, y] = scaled;
  const double last = threshold / energy;
  double sum = 0;
  for (std::size_t i = 1; i < x.size() && x[i - 1] < last; ++i) {
    const double top = x[i] <= last ? y[i] : scaled(last);
    sum += (std::min(x[i], last) - x[i - 1]) * (y[i - 1] + top) / 2;
  }
  return energy * sum;
}

BremsstrahlungSpectrum bremsstrahlung_spectrum(const Material& material, ParticleKind kind,
                                               double energy) {
  const BremsstrahlungTable& grids = element(1).bremsstrahlung;
  const Cubic at_energy(grids.log_energies, std::log(std::max(energy, lowest_energy)));
  const Kinematics motion(energy);
  std::vector<double> sum(grids.fractions.size());
  for (const Constituent& part : material.constituents) {
    const int z = part.atomic_number;
    const std::vector<double>& table = element(z).bremsstrahlung.values;
    double weight = atoms_per_gram(part) * z * z / motion.beta2;
    if (kind == ParticleKind::positron) weight *= positron_factor(z, motion);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * at_energy(table, i, sum.size());
  }
  return {energy, {grids.fractions, std::move(sum)}};
}

}  // namespace clatter
