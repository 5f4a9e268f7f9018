#include "model/linac/pencil_kernels.hpp"
#include <cstring>
#include <map>

#include "model/geometry/mass.hpp"
#include "support/embedded.hpp"

namespace clatter {
namespace {

/// The table's arrays are floats, each after its length.
std::vector<double> take_array(std::string_view& bytes) {
  float count = 0;
  std::memcpy(&count, bytes.data(), sizeof count);
  std::vector<float> values(static_cast<std::size_t>(count));
  std::memcpy(values.data(), bytes.data() + sizeof count, values.size() * sizeof(float));
  bytes.remove_prefix((values.size() + 1) * sizeof(float));
  return {values.begin(), values.end()};
}

}  // namespace

PencilKernels::PencilKernels(double growth) : lateral_{{0, 0.05, 0.15}} {
  std::string_view table = embedded_file("data/tables/pencil_kernels.bin");
  for (std::vector<double>* const array : {&energies_, &depths_.edges, &radii_.edges, &rings_})
    *array = take_array(table);
  while (lateral_.to() < radii_.to())
    lateral_.edges.push_back(lateral_.to() + std::max(0.1, growth * lateral_.to()));

  // Within a ring, the energy in each cm2 is taken to fall as 1 / r.
  constexpr int steps = 8;
  std::vector<double> totals(radii_.bins());
  for (std::size_t cell = 0; cell < lateral_.bins() * lateral_.bins(); ++cell) {
    const std::size_t i = cell % lateral_.bins();
    const std::size_t j = cell / lateral_.bins();
    std::map<std::size_t, double> weights;
    for (int b = 0; b < steps; ++b) {
      for (int a = 0; a < steps; ++a) {
        const double x = lateral_.edges[i] + (a + 0.5) / steps * lateral_.width(i);
        const double y = lateral_.edges[j] + (b + 0.5) / steps * lateral_.width(j);
        const double radius = std::sqrt(x * x + y * y);
        if (radius < radii_.to())
          weights[nearest_bin(radii_, radius)] += lateral_.width(i) * lateral_.width(j) / radius;
      }
    }
    for (const auto& [ring, weight] : weights) {
      overlaps_.push_back({cell, ring, weight});
      totals[ring] += weight;
    }
  }
  for (Overlap& overlap : overlaps_) overlap.share /= totals[overlap.ring];
}

std::vector<float> PencilKernels::mixed(const Spectrum& spectrum, double factor) const {
  // The share of a particle's energy that a ring gets is a cubic in the logarithm of that energy.
  const int nodes = static_cast<int>(energies_.size());
  const double step = std::log(energies_.back() / energies_[0]) / (nodes - 1);
  std::vector<double> weights(2 * energies_.size());
  constexpr int parts = 8;
  for (const SpectrumBin& bin : spectrum) {
    for (int part = 0; part < parts; ++part) {
      const double energy = factor * std::lerp(bin.low, bin.high, (part + 0.5) / parts);
      const double place = std::max(0.0, std::log(energy / energies_[0]) / step);
      const int first = std::clamp(static_cast<int>(place) - 1, 0, nodes - 4);
      for (int node = first; node < first + 4; ++node) {
        double weight = bin.weight / parts * energy / energies_[node];
        for (int other = first; other < first + 4; ++other) {
          if (other != node) weight *= (place - other) / (node - other);
        }
        weights[node + (bin.particle == ParticleKind::photon ? 0 : nodes)] += weight;
      }
    }
  }
  std::vector<double> rings(depths_.bins() * radii_.bins());
  for (std::size_t number = 0; number < weights.size(); ++number) {
    for (std::size_t bin = 0; weights[number] != 0 && bin < rings.size(); ++bin)
      rings[bin] += weights[number] * rings_[number * rings.size() + bin];
  }
  const std::size_t cells = lateral_.bins() * lateral_.bins();
  std::vector<float> kernel(depths_.bins() * cells);
  for (std::size_t k = 0; k < depths_.bins(); ++k) {
    for (const auto& [cell, ring, share] : overlaps_)
      kernel[k * cells + cell] +=
          static_cast<float>(share * rings[k * radii_.bins() + ring] / depths_.width(k));
  }
  return kernel;
}

}  // namespace clatter
