#include "physics/photons/rayleigh_tables.hpp"

#include <cmath>

#include "physics/element.hpp"
#include "support/constants.hpp"

namespace clatter {

FormFactor::FormFactor(const Material& material) {
  // Beyond q = 30 m c lies less than 1e-9 of any element's F^2.
  const std::vector<double> points = stretched_points(1e-5, 900, 1200);
  std::vector<double> squares(points.size(), material.constituents.empty() ? 1 : 0);
  for (const Constituent& part : material.constituents) {
    const Element& atom = element(part.atomic_number);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double factor = atom.form_factor(std::sqrt(points[i]));
      squares[i] += part.mass_fraction / atom.atomic_weight * factor * factor;
    }
  }
  for (int power = 0; power < 3; ++power) {
    moments_.emplace_back(points, squares);
    for (std::size_t i = 0; i < points.size(); ++i) squares[i] *= points[i];
  }
}

std::vector<shared::QuantilePiece> FormFactor::pieces() const {
  return quantile_pieces(moments_[0]);
}

double FormFactor::attempts(double energy, double coherent) const {
  // With x = q^2 over its value at 180 degrees, Thomson's factor is 1 - 2 x + 2 x^2.
  const double most = 4 * (energy / electron_mass) * (energy / electron_mass);
  const double kept = moments_[0].integral(most) - 2 * moments_[1].integral(most) / most +
                      2 * moments_[2].integral(most) / (most * most);
  return coherent * moments_[0].total() / kept;
}

}  // namespace clatter
