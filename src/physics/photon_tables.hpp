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
  int features = 0;
  /// By material and bin of the grid, a bound on the cross section for attempts, in cm2/g.
  std::vector<std::vector<float>> majorants;
};

/// For photons from the cut-off up to `highest`.
PhotonTables add_photon_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                               const PhysicsSettings& physics, double highest);

/// E mu_en / rho of each material, as the total of a table of shared::PhotonRates.
shared::Table add_kerma_factors(TableBuffer& buffer, const std::vector<Material>& materials,
                                const OctaveGrid& grid);

}  // namespace clatter
