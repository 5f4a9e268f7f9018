// The tables of kernels/physics/photoelectric.cl and relaxation.cl.
#pragma once

#include <vector>

#include "physics/material.hpp"
#include "physics/octave_grid.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

/// Adds the shells that a photon on the grid can ionise and that can then emit one above
/// `setup.cutoff`, and notes them in `setup` and `shells`. Returns whether there are any.
bool add_fluorescence_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                             const OctaveGrid& grid, shared::PhotonSetup& setup,
                             std::vector<shared::MaterialShells>& shells);

}  // namespace clatter
