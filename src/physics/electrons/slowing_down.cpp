#include "physics/electrons/slowing_down.hpp"

#include <algorithm>
#include <cmath>

#include "physics/electrons/bremsstrahlung.hpp"
#include "physics/electrons/collision_loss.hpp"

namespace clatter {

SlowingDown::SlowingDown(const Material& material, ParticleKind kind) {
  constexpr std::size_t panels = 32;  // of Simpson's rule in the logarithm of the energy
  const CollisionLoss collisions(material);
  const std::vector<double> energies = log_spaced(lowest_energy, highest_energy, 2 * panels + 1);
  std::vector<double> path;  // both per unit of that logarithm
  std::vector<double> radiation;
  for (const double energy : energies) {
    const double radiative = bremsstrahlung_spectrum(material, kind, energy).stopping_power();
    path.push_back(energy / (collisions.stopping_power(kind, energy) + radiative));
    radiation.push_back(radiative * path.back());
  }

  const double step = std::log(energies[1] / energies[0]);
  const auto panel = [&](const std::vector<double>& values, std::size_t end) {
    // Below the first energy, ICRU Report 37 lets 1 / S fall linearly to zero.
    return end == 0 ? values[0] / 2
                    : step / 3 * (values[end - 2] + 4 * values[end - 1] + values[end]);
  };
  double travelled = 0;
  double radiated = 0;
  for (std::size_t end = 0; end < energies.size(); end += 2) {
    travelled += panel(path, end);
    radiated += panel(radiation, end);
    log_energies_.push_back(std::log(energies[end]));
    log_ranges_.push_back(std::log(travelled));
    yields_.push_back(radiated / energies[end]);
  }
}

double SlowingDown::range(double energy) const {
  if (energy < lowest_energy) return std::exp(log_ranges_[0]) * std::pow(energy / lowest_energy, 2);
  return std::exp(Cubic(log_energies_, std::log(energy))(log_ranges_));
}

double SlowingDown::energy_of_range(double range) const {
  const double at = std::clamp(std::log(range), log_ranges_.front(), log_ranges_.back());
  return std::clamp(std::exp(Cubic(log_ranges_, at)(log_energies_)), lowest_energy, highest_energy);
}

double SlowingDown::radiative_yield(double energy) const {
  return Cubic(log_energies_, std::log(std::max(energy, lowest_energy)))(yields_);
}

}  // namespace clatter
