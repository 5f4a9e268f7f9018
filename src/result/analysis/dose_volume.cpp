#include "result/analysis/dose_volume.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/geometry/mass.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::array reported_shares{98, 95, 50, 2};

std::vector<double> shared_volumes(const Grid& mesh, const Grid& grid, const Structure& structure) {
  const std::array shared{overlaps(grid[0], mesh[0]), overlaps(grid[1], mesh[1]),
                          overlaps(grid[2], mesh[2])};
  const auto of_voxel = [&](std::size_t axis, std::size_t voxel) {
    return std::ranges::equal_range(shared[axis], voxel, {}, &Overlap::voxel);
  };
  std::vector<double> volumes(cell_count(mesh));
  for (const auto& [begin, end] : structure.runs) {
    const std::size_t row = begin / grid[0].bins();
    const std::ranges::subrange along(of_voxel(0, begin % grid[0].bins()).begin(),
                                      of_voxel(0, (end - 1) % grid[0].bins()).end());
    for (const Overlap& z : of_voxel(2, row / grid[1].bins())) {
      for (const Overlap& y : of_voxel(1, row % grid[1].bins())) {
        double* const bins = &volumes[(z.bin * mesh[1].bins() + y.bin) * mesh[0].bins()];
        for (const Overlap& x : along) bins[x.bin] += x.length * y.length * z.length;
      }
    }
  }
  return volumes;
}

}  // namespace

double DoseVolume::dose_to(double share) const {
  if (curve.empty()) return NAN;
  const auto point =
      std::ranges::lower_bound(curve, share, {}, [](const auto& each) { return each[1]; });
  return (point == curve.end() ? curve.back() : *point)[0];
}

double DoseVolume::share_above(double dose) const {
  const auto below =
      std::ranges::partition_point(curve, [&](const auto& each) { return each[0] >= dose; });
  return below == curve.begin() ? 0 : below[-1][1];
}

// Noise adds to the true spread in quadrature, and D2 and D98 lie about two spreads from the mean.
bool DoseVolume::is_bent() const {
  const double true_spread = std::sqrt(std::max(0.0, spread * spread - noise * noise));
  return 2 * (spread - true_spread) > 0.01 * dose_to(0.02);
}

DoseVolume dose_volume(const Array& dose, const Grid& grid, const Structure& structure) {
  DoseVolume found{structure.name, volume_of(structure.runs, grid)};
  const std::vector<double> volumes = shared_volumes(dose.mesh().value(), grid, structure);
  double squares = 0;
  for (std::size_t bin = 0; bin < volumes.size(); ++bin) {
    if (volumes[bin] == 0) continue;
    found.curve.push_back({dose.mean[bin], volumes[bin]});
    found.covered += volumes[bin];
    found.mean += volumes[bin] * dose.mean[bin];
    found.noise += volumes[bin] * dose.error[bin] * dose.error[bin];
    squares += volumes[bin] * dose.mean[bin] * dose.mean[bin];
  }
  found.mean /= found.covered;
  found.noise = std::sqrt(found.noise / found.covered);
  found.spread = std::sqrt(std::max(0.0, squares / found.covered - found.mean * found.mean));
  std::ranges::sort(found.curve, std::greater{});
  for (double sum = 0; auto& [value, share] : found.curve) share = (sum += share) / found.covered;
  return found;
}

std::vector<DoseVolume> dose_volumes(const Array& dose, const Geometry* patient) {
  if (!patient || patient->structures.empty())
    throw InputError(
        "the result has no structures; add geometry.structures to its deck and run it again");
  if (!dose.mesh() || (dose.score != Score::dose && dose.score != Score::kerma)) {
    throw InputError(
        fmt::format("{} is not a plain mesh of dose or kerma; choose another with --tally",
                    in_quotes(dose.name)));
  }
  std::vector<DoseVolume> all(patient->structures.size());
  parallel_ranges(all.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    all[i] = dose_volume(dose, patient->grid, patient->structures[i]);
  });
  return all;
}

Array dose_of(const Result& result, const std::string& name) {
  const auto first = std::ranges::find_if(result.tallies, [](const Array& tally) {
    return tally.mesh() && tally.score == Score::dose;
  });
  return absolute(
      result, name.empty() && first != result.tallies.end() ? *first : find_tally(result, name));
}

std::vector<std::string> dose_volume_headings(const std::string& unit) {
  std::vector<std::string> headings{"Structure", "Volume (cm3)", fmt::format("Mean ({})", unit)};
  for (const int share : reported_shares) headings.push_back(fmt::format("D{}", share));
  return headings;
}

std::vector<std::string> dose_volume_cells(const DoseVolume& histogram) {
  const auto shown = [&](double dose) {
    return histogram.curve.empty() ? "-" : fmt::format("{:.4g}", dose);
  };
  std::vector<std::string> cells{histogram.name, fmt::format("{:.2f}", histogram.volume),
                                 shown(histogram.mean)};
  for (const int share : reported_shares) cells.push_back(shown(histogram.dose_to(share / 100.0)));
  return cells;
}

std::vector<std::string> dose_volume_warnings(const std::vector<DoseVolume>& histograms) {
  std::vector<std::string> warnings;
  std::vector<std::string> bent;
  for (const DoseVolume& each : histograms) {
    if (each.is_bent()) bent.push_back(in_quotes(each.name));
    if (each.covered >= 0.99 * each.volume) continue;
    warnings.push_back(
        fmt::format("{:.0f}% of {} lies outside the mesh, and its figures are those of the rest",
                    100 * (1 - each.covered / each.volume), in_quotes(each.name)));
  }
  if (!bent.empty()) {
    warnings.push_back(
        fmt::format("noise moves D98 and D2 of {} by over 1% of D2; the means hold, but run more "
                    "histories for the rest",
                    listed(bent)));
  }
  return warnings;
}

}  // namespace clatter
