#include "physics/photons/photon_tables.hpp"

#include <cmath>

#include <algorithm>
#include "physics/element.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"
#include "physics/photons/compton_tables.hpp"
#include "physics/photons/fluorescence_tables.hpp"
#include "physics/photons/rate_tables.hpp"
#include "physics/photons/rayleigh_tables.hpp"

namespace clatter {

namespace {

/// The effective Z is the mean of ln Z, weighted as the pair cross section is, by Z (Z + 1).
shared::PairScreening pair_screening(const Material& material) {
  double log_sum = 0;
  double weights = 0;
  for (const auto& [z, mass_fraction] : material.constituents) {
    const double weight = mass_fraction / element(z).atomic_weight * z * (z + 1);
    log_sum += weight * std::log(z);
    weights += weight;
  }
  const double log_z = weights > 0 ? log_sum / weights : 0;
  return {static_cast<float>(136 * std::exp(-log_z / 3)), static_cast<float>(4 * log_z / 3)};
}

}  // namespace

double transported_attenuation(const Material& material, double energy,
                               const PhysicsSettings& physics) {
  MassAttenuation mu = mass_attenuation(material, std::max(energy, lowest_energy));
  if (!physics.rayleigh) mu.coherent = 0;
  if (physics.compton == ComptonModel::free)
    mu.incoherent = electrons_per_gram(material) * klein_nishina_cross_section(energy);
  return mu.total();
}

PhotonTables add_photon_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                               const PhysicsSettings& physics, double highest,
                               shared::Features& features) {
  const double cutoff = physics.photon_cutoff;
  PhotonTables tables{OctaveGrid(shared::PHOTON_GRID_BITS, cutoff, std::max(cutoff, highest))};
  const OctaveGrid& grid = tables.grid;
  shared::PhotonSetup& setup = tables.setup;
  setup.cutoff = static_cast<float>(cutoff);
  setup.first_bin = grid.first_bin();
  setup.bins = grid.bins();

  std::vector<shared::MaterialShells> shells(materials.size());
  const ComptonTables compton(buffer, materials, physics.compton, grid.node(0),
                              grid.node(grid.bins()), setup, shells);
  features.fluorescence =
      physics.fluorescence && add_fluorescence_tables(buffer, materials, grid, setup, shells);
  setup.material_shells = buffer.add_records(shells);

  std::vector<std::vector<shared::QuantilePiece>> form_factors(materials.size());
  RateTables rates = add_rate_tables(
      buffer, grid, materials, [&](std::size_t number, const std::vector<double>& energies) {
        const Material& material = materials[number];
        const FormFactor form_factor(material);
        form_factors[number] = form_factor.pieces();
        std::vector<RunningSums> sums;
        for (const double energy : energies) {
          // The grid starts a little under 1 keV, where the data end.
          const MassAttenuation mu = mass_attenuation(material, std::max(energy, lowest_energy));
          RunningSums& row = sums.emplace_back();
          row[0] = mu.photoelectric;
          row[1] = row[0] + (physics.rayleigh ? form_factor.attempts(energy, mu.coherent) : 0);
          row[2] = row[1] + compton.attempts(material, energy, mu.incoherent);
          row[3] = row[2] + mu.pair + mu.triplet;
        }
        return sums;
      });
  setup.rates = rates.table;
  tables.majorants = std::move(rates.bounds);

  std::vector<shared::QuantilePiece> pieces;
  std::vector<shared::PairScreening> screening;
  for (std::size_t number = 0; number < materials.size(); ++number) {
    append(pieces, form_factors[number]);
    screening.push_back(pair_screening(materials[number]));
  }
  setup.form_factors = buffer.add_records(pieces);
  setup.pair_screening = buffer.add_records(screening);

  features.edges = rates.has_edges;

  features.doppler = physics.compton == ComptonModel::doppler;
  features.bound = physics.compton == ComptonModel::bound;
  features.pair = highest > 2 * electron_mass;
  return tables;
}

FluenceFactors kerma_factors(const std::vector<Material>& materials, const OctaveGrid& grid,
                             double highest) {
  FluenceFactors found{{}, std::vector<double>(materials.size())};
  const auto factors = [&](std::size_t number, std::vector<double> energies) {
    for (double& energy : energies) energy = std::max(energy, lowest_energy);
    std::vector<RunningSums> sums(energies.size());
    energies.push_back(highest);
    const std::vector<double> absorption = mass_energy_absorption(materials[number], energies);
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i].back() = energies[i] * absorption[i];
    found.at_highest[number] = highest * absorption.back();
    return sums;
  };
  TableBuffer buffer;
  const shared::Table start = add_rate_tables(buffer, grid, materials, factors).table;
  found.rows.assign(buffer.quads().begin() + start, buffer.quads().end());
  return found;
}

}  // namespace clatter
