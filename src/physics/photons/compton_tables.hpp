// The tables of kernels/physics/compton.cl, and how many of its attempts it keeps.
#pragma once

#include <map>
#include <vector>

#include "physics/material.hpp"
#include "physics/octave_grid.hpp"
#include "physics/settings.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

/// Klein and Nishina's cross section of one free electron, in cm2.
double klein_nishina_cross_section(double energy);

class ComptonTables {
 public:
  /// Adds the tables that the model needs from `low` to `high`, and notes them in `setup` and in
  /// each material's entry of `shells`.
  ComptonTables(TableBuffer& buffer, const std::vector<Material>& materials, ComptonModel model,
                double low, double high, shared::PhotonSetup& setup,
                std::vector<shared::MaterialShells>& shells);

  /// The cross section for attempts, in cm2/g, that leaves `incoherent` after the rejections. The
  /// free model has Klein and Nishina's instead.
  [[nodiscard]] double attempts(const Material& material, double energy, double incoherent) const;

 private:
  ComptonModel model_;
  OctaveGrid grid_;
  std::map<int, std::vector<double>> kept_;  // by element, the share of attempts at each node
};

}  // namespace clatter
