#include "physics/photons/rate_tables.hpp"

#include <algorithm>
#include <bit>

#include "physics/photons/attenuation.hpp"
#include "support/parallel.hpp"

namespace clatter {

namespace {

struct RateSample {
  double fraction = 0;  // of the bin
  RunningSums sums{};
};

/// The straight line through two samples, as a value at the bin's start and a rise across it.
shared::PhotonRates line_through(const RateSample& from, const RateSample& to) {
  const double width = to.fraction - from.fraction;
  std::array<float, 8> row{};
  for (std::size_t i = 0; i < 4; ++i) {
    const double rise = width > 1e-3 ? (to.sums[i] - from.sums[i]) / width : 0;
    row[i] = static_cast<float>(from.sums[i] - rise * from.fraction);
    row[4 + i] = static_cast<float>(rise);
  }
  return std::bit_cast<shared::PhotonRates>(row);
}

/// One material's values: at the nodes, then just below and just above each edge.
struct SampledMaterial {
  std::vector<double> edges;
  std::vector<RunningSums> values;
};

SampledMaterial sample_material(const OctaveGrid& grid, const Material& material,
                                std::size_t number, const RateFunction& function,
                                const std::vector<double>& jumps) {
  SampledMaterial sampled{absorption_edges(material)};
  append(sampled.edges, jumps);
  std::ranges::sort(sampled.edges);
  std::vector<double> energies = grid.nodes();
  std::erase_if(sampled.edges,
                [&](double edge) { return edge <= energies.front() || edge > energies.back(); });
  for (const double edge : sampled.edges) append(energies, {edge * (1 - 1e-9), edge});
  sampled.values = function(number, energies);
  return sampled;
}

}  // namespace

RateTables add_rate_tables(TableBuffer& buffer, const OctaveGrid& grid,
                           const std::vector<Material>& materials, const RateFunction& function,
                           const std::vector<double>& jumps) {
  std::vector<SampledMaterial> sampled(materials.size());
  parallel_ranges(materials.size(), 1, [&](std::size_t number, std::size_t /*end*/) {
    sampled[number] = sample_material(grid, materials[number], number, function, jumps);
  });

  RateTables tables;
  std::vector<shared::PhotonRates> rows(materials.size() * grid.bins());  // forks' rows follow
  for (std::size_t number = 0; number < materials.size(); ++number) {
    const auto& [edges, values] = sampled[number];
    tables.has_edges |= !edges.empty();
    std::vector<float>& bounds = tables.bounds.emplace_back();
    std::size_t edge = 0;
    for (int bin = 0; bin < grid.bins(); ++bin) {
      std::size_t row = number * grid.bins() + bin;
      RateSample from{0, values[bin]};
      double bound = std::max(values[bin].back(), values[bin + 1].back());
      for (; edge < edges.size() && edges[edge] <= grid.node(bin + 1); ++edge) {
        const double fraction = grid.fraction(bin, edges[edge]);
        const RunningSums* sides = &values[grid.bins() + 1 + 2 * edge];
        const int below = static_cast<int>(rows.size());
        rows[row] = std::bit_cast<shared::PhotonRates>(
            shared::EdgeFork{EDGE_FORK_MARK, static_cast<float>(edges[edge]), below, below + 1});
        append(rows, {line_through(from, {fraction, sides[0]}), {}});
        row = below + 1;
        from = {fraction, sides[1]};
        bound = std::max({bound, sides[0].back(), sides[1].back()});
      }
      rows[row] = line_through(from, {1, values[bin + 1]});
      constexpr double rounding_margin = 1 + 1e-5;
      bounds.push_back(static_cast<float>(bound * rounding_margin));
    }
  }
  tables.table = buffer.add_records(rows);
  return tables;
}

}  // namespace clatter
