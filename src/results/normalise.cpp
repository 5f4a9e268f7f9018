#include "results/normalise.hpp"

#include "problem/mass.hpp"
#include "results/statistics.hpp"
#include "support/constants.hpp"
#include "support/parallel.hpp"

namespace clatter {

namespace {

std::size_t first_bin(const Problem& problem, std::size_t index) {
  std::size_t bin = total_count;
  for (std::size_t i = 0; i < index; ++i) {
    bin += bin_count(problem.tallies[i], problem.geometry.regions.size());
  }
  return bin;
}

const char* score_units(Score score) {
  constexpr std::array units{"MeV", "Gy", "Gy", "1/cm2", "1"};
  static_assert(units.size() == names(Score{}).size());
  return units[static_cast<std::size_t>(score)];
}

TallyResult empty_tally(const Tally& tally, const Geometry& geometry) {
  TallyResult result{.name = tally.name,
                     .type = tally.type,
                     .score = tally.score,
                     .units = score_units(tally.score),
                     .energy_bins = tally.energy_bins};
  switch (tally.type) {
    case TallyType::mesh:
      result.mesh = tally.mesh;
      result.orientation = geometry.orientation;
      break;
    case TallyType::regions:
      result.names = geometry.regions;
      result.masses = region_masses(geometry);
      result.volumes = region_volumes(geometry);
      break;
    case TallyType::detector: {
      const double half_u = length(tally.detector.u);
      const double half_v = length(tally.detector.v);
      result.pixels = {uniform_axis(-half_u, half_u, tally.pixels[0]),
                       uniform_axis(-half_v, half_v, tally.pixels[1])};
      break;
    }
  }
  result.mean.resize(bin_count(tally, geometry.regions.size()));
  result.error.resize(result.mean.size());
  return result;
}

/// The mass or volume of each place, which its sums are divided by; a single 1 for plain sums.
std::vector<double> divisors(const Tally& tally, const TallyResult& bins,
                             const Geometry& geometry) {
  if (tally.score == Score::energy || tally.score == Score::count) return {1.0};
  const bool by_volume =
      tally.score == Score::fluence || (tally.score == Score::kerma && tally.medium);
  if (tally.type == TallyType::regions) return by_volume ? bins.volumes : bins.masses;
  return by_volume ? mesh_volumes(geometry, tally.mesh) : mesh_masses(geometry, tally.mesh);
}

}  // namespace

std::size_t sum_count(const Problem& problem) { return first_bin(problem, problem.tallies.size()); }

std::array<Estimate, total_count> normalised_totals(const Sums& sums, const Quanta& quanta) {
  std::array<Estimate, total_count> totals;
  for (std::size_t bin = 0; bin < total_count; ++bin) {
    const auto [mean, error] = estimate(sums, bin);
    totals[bin] = {mean * quanta.totals, error * quanta.totals};
  }
  return totals;
}

TallyResult normalised_tally(const Problem& problem, std::size_t index, const Sums& sums,
                             const Quanta& quanta) {
  const Tally& tally = problem.tallies[index];
  TallyResult result = empty_tally(tally, problem.geometry);
  const std::vector<double> sizes = divisors(tally, result, problem.geometry);
  const std::size_t first = first_bin(problem, index);
  const double unit = quanta.tallies[index] * (result.units == "Gy" ? gray_per_mev_per_gram : 1);
  parallel_ranges(result.mean.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    for (std::size_t bin = begin, place = begin % sizes.size(); bin < end; ++bin) {
      const double factor = sizes[place] > 0 ? unit / sizes[place] : 0;
      const auto [mean, error] = estimate(sums, first + bin);
      result.mean[bin] = mean * factor;
      result.error[bin] = error * factor;
      if (++place == sizes.size()) place = 0;  // the next energy bin
    }
  });
  return result;
}

}  // namespace clatter
