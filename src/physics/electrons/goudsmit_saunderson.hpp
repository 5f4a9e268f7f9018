// The deflection after many elastic collisions at one energy: S. Goudsmit and J. L. Saunderson,
// Phys. Rev. 57, 24 (1940). The theory is exact for any path and any angle.
#pragma once

#include <span>
#include <vector>

#include "physics/electrons/elastic.hpp"

namespace clatter {

/// The values of t = 1 - cos(theta) below which lie the given probabilities, after a path in
/// g/cm2. They are 0 up to the probability of no collision, and 2 at probability 1.
std::vector<double> deflection_quantiles(const ElasticScattering& scattering, double path,
                                         std::span<const double> probabilities);

}  // namespace clatter
