#include "app/commission/pencil_kernels.hpp"

#include "io/deck/deck.hpp"
#include "physics/curve.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::string list_text(const std::vector<double>& values) {
  std::vector<std::string> words;
  for (const double value : values) words.push_back(fmt::format("{:.6g}", value));
  return '[' + joined(words) + ']';
}

}  // namespace

PencilKernels::PencilKernels(const Engine& engine, double top, std::uint64_t histories,
                             Observer& observer)
    : lateral_{{0, 0.05, 0.15}}, depths_{{0}}, energies_(log_spaced(0.05, top, 16)) {
  while (lateral_.to() < 45)
    lateral_.edges.push_back(lateral_.to() + std::max(0.1, lateral_.to() / 4));
  while (depths_.to() < 41)
    depths_.edges.push_back(depths_.to() + std::clamp(depths_.to() / 5, 0.15, 2.0));
  std::vector<double> across;
  for (const double edge : std::span(lateral_.edges).subspan(1))
    across.insert(across.end(), {-edge, edge});
  std::ranges::sort(across);
  std::vector<double> down = depths_.edges;
  down.push_back(depths_.to() + 10);

  // Histories go where a linac has its photons. Few electrons are needed, and each costs more.
  std::string sources;
  for (const auto& [particle, share] : {std::pair{"photon", 1.0}, {"electron", 0.002}}) {
    for (const double energy : energies_) {
      sources += fmt::format(
          "- {{particle: {}, energy: {} MeV, weight: {}, type: pencil, position: [0, 0, 0], "
          "direction: [0, 0, 1]}}\n",
          particle, energy, share * energy / top * (1.2 - energy / top));
    }
  }
  const Deck deck =
      parse_deck(fmt::format("histories: {0}\nbatches: 2\nstore: {{resumable: false}}\n"
                             "geometry: {{grid: {{x: {1}, y: {1}, z: {2}}}, fill: water}}\n"
                             "physics: {{photon_cutoff: 10 keV}}\n"
                             "tallies: {{kernels: {{score: energy, by: source}}}}\nsource:\n{3}",
                             histories, list_text(across), list_text(down), sources),
                 "the pencil kernels");
  WithoutNotes quiet(observer);
  const Values energy =
      engine.start(deck.problem, deck.settings, {&quiet}).finish().tallies[0].mean;

  const int side = static_cast<int>(lateral_.bins());
  auto bin = energy.begin();
  for (const Source& source : deck.problem.sources) {
    std::vector<float>& kernel = kernels_.emplace_back(depths_.bins() * side * side);
    for (std::size_t k = 0; k <= depths_.bins(); ++k) {
      for (int j = 1 - side; j < side; ++j) {
        for (int i = 1 - side; i < side; ++i, ++bin) {
          if (k < depths_.bins())
            kernel[(k * side + std::abs(j)) * side + std::abs(i)] +=
                static_cast<float>(*bin / source.weight / depths_.width(k));
        }
      }
    }
  }
}

std::vector<float> PencilKernels::mixed(const Spectrum& spectrum, double factor) const {
  const Axis nodes{energies_};
  std::vector<double> weights(kernels_.size());
  constexpr int parts = 8;
  for (const SpectrumBin& bin : spectrum) {
    for (int part = 0; part < parts; ++part) {
      const double energy = factor * std::lerp(bin.low, bin.high, (part + 0.5) / parts);
      const std::size_t node = nearest_bin(nodes, energy);
      const double beyond = std::clamp((energy - energies_[node]) / nodes.width(node), 0.0, 1.0);
      const std::size_t first =
          node + (bin.particle == ParticleKind::photon ? 0 : energies_.size());
      weights[first] += (1 - beyond) * bin.weight / parts;
      weights[first + 1] += beyond * bin.weight / parts;
    }
  }
  std::vector<float> sum(kernels_[0].size());
  for (std::size_t number = 0; number < weights.size(); ++number) {
    for (std::size_t cell = 0; weights[number] > 0 && cell < sum.size(); ++cell)
      sum[cell] += static_cast<float>(weights[number]) * kernels_[number][cell];
  }
  return sum;
}

}  // namespace clatter
