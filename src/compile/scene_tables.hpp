// The geometry and the physics as kernels read them. They depend on the sources only through a few
// energies, and not at all on the device or the engine.
#pragma once

#include <future>
#include "compile/electron_choice.hpp"
#include "compile/geometry/voxel_world.hpp"
#include "physics/electrons/charged_tables.hpp"
#include "physics/photons/photon_tables.hpp"

namespace clatter {

struct SourceEnergies {
  double highest = 0;  // the most that any particle can count for
  double typical = 0;  // of a photon; the zones suit it
  std::optional<ChargedLimits> charged;
  bool operator==(const SourceEnergies&) const = default;
};

/// Tells the observer how electrons will be treated, and why.
SourceEnergies energies_of(const Problem& problem, const ElectronScales& scales,
                           Observer& observer);

class SceneTables {
 public:
  SceneTables(const VoxelWorld& world, const PhysicsSettings& physics,
              const SourceEnergies& energies, Observer& observer);

  [[nodiscard]] const SourceEnergies& energies() const { return energies_; }

  /// Without sources and tallies.
  [[nodiscard]] const shared::Setup& setup() const { return setup_; }
  [[nodiscard]] const TableBuffer& tables() const { return tables_; }

  [[nodiscard]] const OctaveGrid& photon_grid() const { return photons_.grid; }

  /// On this scene's grid of energies. They are slow to make, so they are kept.
  const FluenceFactors& kerma_factors_of(const std::vector<Material>& materials);

 private:
  SourceEnergies energies_;
  std::future<std::vector<ChargedRows>> charged_rows_;  // made beside the other tables
  shared::Setup setup_{};
  TableBuffer tables_;
  PhotonTables photons_;
  std::list<std::pair<std::vector<Material>, FluenceFactors>> kerma_factors_;
};

}  // namespace clatter
