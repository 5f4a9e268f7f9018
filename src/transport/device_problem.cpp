#include "transport/device_problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "physics/photon_tables.hpp"
#include "problem/spectrum.hpp"
#include "transport/electron_choice.hpp"
#include "transport/source_plans.hpp"
#include "transport/zone_tables.hpp"

namespace clatter {

namespace {

/// The most that any particle can count for: a positron adds its annihilation.
double highest_energy_in(const std::vector<Source>& sources) {
  double highest = 0;
  for (const Source& source : sources) {
    const double rest = source.particle == ParticleKind::positron ? 2 * electron_mass : 0;
    highest = std::max(highest, top_energy(source.spectrum) + rest);
  }
  constexpr double rounding_margin = 1 + 1e-5;
  return highest * rounding_margin;
}

/// Photons slow down as they scatter, and fast ones fly too far for zones to matter.
double typical_photon_energy(const std::vector<Source>& sources) {
  return std::min(0.8 * mean_energy(sources), 0.2);
}

}  // namespace

DeviceProblem prepare_for_device(const Problem& problem, Progress& progress) {
  DeviceProblem prepared;
  shared::Setup& setup = prepared.setup;
  TableBuffer& tables = prepared.tables;
  setup.seed_low = static_cast<std::uint32_t>(problem.seed);
  setup.seed_high = static_cast<std::uint32_t>(problem.seed >> 32);

  const double highest = highest_energy_in(problem.sources);
  const PhotonTables photons =
      add_photon_tables(tables, problem.geometry.materials, problem.physics, highest);
  setup.photons = photons.setup;
  setup.features = photons.features;

  const World world(problem.geometry);
  world.add_tables(tables, setup);
  add_zone_tables(tables, world, photons, typical_photon_energy(problem.sources), setup);
  add_source_plans(tables, world, problem.sources, setup);
  prepared.tallies = add_tally_plans(tables, world, problem, photons, highest, setup);
  prepared.voxels = world.packed_cells();

  if (const auto limits = choose_electron_transport(problem, highest, progress)) {
    if (const std::size_t count = problem.geometry.materials.size(); count >= 100) {
      progress.note(
          fmt::format("Making electron tables for {} compositions, which can take minutes. "
                      "Materials with a `base` share its tables.",
                      count));
    }
    setup.charged = add_charged_tables(tables, problem.geometry.materials, *limits);
    setup.features |= shared::FEATURE_ELECTRONS;
    if (limits->cutoff < limits->threshold) setup.features |= shared::FEATURE_RUN_OUT;
  }
  return prepared;
}

}  // namespace clatter
