// The table of kernels/physics/rayleigh.cl, and how many of its attempts it keeps.
#pragma once

#include <vector>

#include "physics/material.hpp"
#include "physics/sampling_tables.hpp"

namespace clatter {

/// A material's squared form factor, as a distribution of q^2.
class FormFactor {
 public:
  explicit FormFactor(const Material& material);

  [[nodiscard]] std::vector<shared::QuantilePiece> pieces() const;

  /// The cross section for attempts that leaves `coherent` after the rejections.
  [[nodiscard]] double attempts(double energy, double coherent) const;

 private:
  std::vector<Density> moments_;  // F^2 times 1, q^2 and q^4
};

}  // namespace clatter
