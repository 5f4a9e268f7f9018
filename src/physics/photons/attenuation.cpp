#include "physics/photons/attenuation.hpp"

#include <algorithm>

#include "physics/element.hpp"
#include "physics/materials.hpp"
#include "support/constants.hpp"

namespace clatter {

MassAttenuation mass_attenuation(const Material& material, double energy) {
  MassAttenuation sum;
  for (const Constituent& part : material.constituents) {
    const Element& atom = element(part.atomic_number);
    const double atoms = atoms_per_gram(part);
    sum.coherent += atoms * atom.coherent(energy);
    sum.incoherent += atoms * atom.incoherent(energy);
    sum.photoelectric += atoms * atom.photoelectric(energy);
    sum.pair += atoms * atom.pair(energy);
    sum.triplet += atoms * atom.triplet(energy);
  }
  return sum;
}

std::vector<double> absorption_edges(const Material& material) {
  std::vector<double> edges;
  for (const Constituent& part : material.constituents) {
    const std::vector<double>& grid = element(part.atomic_number).photoelectric.x;
    for (std::size_t i = 1; i < grid.size(); ++i) {
      if (grid[i] == grid[i - 1] && grid[i] >= lowest_energy) edges.push_back(grid[i]);
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace clatter
