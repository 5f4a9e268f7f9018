// The radiated energy R(E) does not change, on average, along a short piece of path:
//   S R'(E) = sum over events of rate * (what the event radiates + R of what leaves it - R(E)),
// where S is the stopping power of the losses that are too small to count as events. R(E) needs
// only lower energies, so the equation is integrated upwards, implicitly.
#include "physics/electrons/radiated_energy.hpp"

#include <cmath>

#include "physics/electrons/bremsstrahlung.hpp"
#include "physics/electrons/collision_loss.hpp"
#include "physics/electrons/hard_collisions.hpp"
#include "physics/electrons/impact_fluorescence.hpp"
#include "physics/materials.hpp"

namespace clatter {
namespace {

constexpr std::size_t yield_energies = 73;
constexpr int event_sizes = 12;
constexpr double smallest_event = 0.04;  // as a share of the energy

/// Calls visit(loss, width) at the points of the midpoint rule in the logarithm of the loss.
template <class Visit>
void for_each_loss(double smallest, double largest, const Visit& visit) {
  const double step = std::log(largest / smallest) / event_sizes;
  const double factor = std::exp(step);
  double loss = smallest * std::sqrt(factor);
  for (int i = 0; i < event_sizes; ++i, loss *= factor) visit(loss, loss * step);
}

}  // namespace

RadiatedEnergy::RadiatedEnergy(const Material& material) {
  solve(material, ParticleKind::electron, electron_yield_);
  solve(material, ParticleKind::positron, positron_yield_);
}

void RadiatedEnergy::solve(const Material& material, ParticleKind kind, Curve& yield) {
  const CollisionLoss collisions(material);
  const ImpactFluorescence fluorescence(material);
  const double electrons = electrons_per_gram(material);
  const auto radiated = [&](double energy) { return (*this)(kind, energy); };

  double last_slope = 0;
  for (const double energy : log_spaced(lowest_energy, highest_energy, yield_energies)) {
    const double threshold = smallest_event * energy;
    const BremsstrahlungSpectrum photons = bremsstrahlung_spectrum(material, kind, energy);
    const double soft_radiation = photons.stopping_power(threshold);
    const double soft_loss = collisions.stopping_power(kind, energy, threshold) + soft_radiation;
    const double steady_radiation = soft_radiation + fluorescence(energy);
    const double annihilation =
        kind == ParticleKind::positron ? electrons * annihilation_cross_section(energy) : 0;

    const double last_energy = yield.x.empty() ? 0 : yield.x.back();
    const double last_radiated = radiated(last_energy);
    yield.x.push_back(energy);
    yield.y.push_back(0);
    const auto slope_if_yield_is = [&](double trial) {
      yield.y.back() = trial;
      const double here = trial * energy;
      double gain = steady_radiation + annihilation * (energy - here);
      for_each_loss(threshold, energy, [&](double loss, double width) {
        gain +=
            width * photons.scaled(loss / energy) / loss * (loss + radiated(energy - loss) - here);
      });
      for_each_loss(threshold, largest_loss(kind, energy), [&](double loss, double width) {
        gain += width * electrons * collision_spectrum(kind, energy, loss) *
                ((*this)(ParticleKind::electron, loss) + radiated(energy - loss) - here);
      });
      return gain / soft_loss;
    };

    // The slope is linear in the unknown yield, and the trapezoid rule closes the equation.
    const double base = slope_if_yield_is(0);
    const double response = slope_if_yield_is(1) - base;
    const double half_step = (energy - last_energy) / 2;
    yield.y.back() =
        (last_radiated + half_step * (last_slope + base)) / (energy - half_step * response);
    last_slope = base + response * yield.y.back();
  }
}

}  // namespace clatter
