// All the tables that photons need in a set of materials.
#pragma once

#include <vector>

#include "physics/material.hpp"
#include "physics/octave_grid.hpp"
#include "physics/settings.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

struct PhotonTables {
  OctaveGrid grid;
  shared::PhotonSetup setup{};
  /// By material and bin of the grid, a bound on the cross section for attempts, in cm2/g.
  std::vector<std::vector<float>> majorants;
};

/// In cm2/g, of the interactions that transport has under these settings.
double transported_attenuation(const Material& material, double energy,
                               const PhysicsSettings& physics);

/// For photons from the cut-off up to `highest`. Switches on the features that they need.
PhotonTables add_photon_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                               const PhysicsSettings& physics, double highest,
                               shared::Features& features);

/// E mu_en / rho of each material.
struct FluenceFactors {
  std::vector<Float4> rows;        // shared::PhotonRates, which have it as their total
  std::vector<double> at_highest;  // by material
};
FluenceFactors kerma_factors(const std::vector<Material>& materials, const OctaveGrid& grid,
                             double highest);

}  // namespace clatter
