// A nuclide's radiation as one spectrum. A history follows one particle of it, which stands for
// all those of a decay: no mean depends on which are emitted together.
#pragma once

#include <algorithm>
#include "model/sources/spectrum.hpp"
#include "physics/nuclides.hpp"
#include "support/constants.hpp"

namespace clatter {

/// Its weights are the particles of one decay. Betas under the lowest energy start at it.
inline Spectrum spectrum_of(const DecayRadiation& radiation) {
  const auto& [x, y] = radiation.amounts;
  Spectrum bins;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!radiation.is_continuous()) {
      bins.push_back({x[i], x[i], y[i], 0, radiation.particle()});
    } else if (i > 0 && y[i - 1] + y[i] > 0) {
      const double sum = y[i - 1] + y[i];
      bins.push_back({std::max(x[i - 1], lowest_energy), std::max(x[i], lowest_energy),
                      (x[i] - x[i - 1]) * sum / 2, (y[i] - y[i - 1]) / sum, radiation.particle()});
    }
  }
  return bins;
}

inline Spectrum spectrum_of(const Nuclide& nuclide) {
  Spectrum all;
  for (const DecayRadiation& radiation : nuclide.radiations) {
    for (const SpectrumBin& bin : spectrum_of(radiation)) all.push_back(bin);
  }
  return all;
}

}  // namespace clatter
