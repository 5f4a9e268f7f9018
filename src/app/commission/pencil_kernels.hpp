// Where the energy of a thin beam goes in water, by clatter's own transport.
#pragma once

#include "engine/engine.hpp"

namespace clatter {

class PencilKernels {
 public:
  /// For photons and electrons of up to `top` MeV.
  PencilKernels(const Engine& engine, double top, std::uint64_t histories, Observer& observer);

  /// The cells along x and along y, on one side. The first is half of the middle one.
  [[nodiscard]] const Axis& lateral() const { return lateral_; }
  [[nodiscard]] const Axis& depths() const { return depths_; }

  /// MeV for each particle and each cm of depth, as [depth][y][x], summed over the four quadrants.
  /// The spectrum's energies are multiplied by `factor`.
  [[nodiscard]] std::vector<float> mixed(const Spectrum& spectrum, double factor) const;

 private:
  Axis lateral_, depths_;
  std::vector<double> energies_;
  std::vector<std::vector<float>> kernels_;  // the photons' for each energy, then the electrons'
};

}  // namespace clatter
