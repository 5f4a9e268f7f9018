#include "transport/tally_plans.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "physics/attenuation.hpp"
#include "problem/totals.hpp"

namespace clatter {

namespace {

static_assert(total_count == shared::TOTALS);

/// The power of two that makes `largest` just under 2^23 quanta, where a float still holds halves.
double quantum_for(double largest) { return std::ldexp(1.0, std::ilogb(largest) + 1 - 23); }

enum class Estimator { deposit, track, crossing };

Estimator estimator_of(const Tally& tally) {
  if (tally.type == TallyType::detector) return Estimator::crossing;
  return tally.score == Score::kerma || tally.score == Score::fluence ? Estimator::track
                                                                      : Estimator::deposit;
}

/// A mesh's edges about the origin. One that is a voxel's face but for rounding becomes that face.
std::vector<float> mesh_edges(const Axis& mesh, const Axis& grid, const WorldAxis& axis,
                              double shift) {
  const double rounding = std::min(1e-6 * (grid.to() - grid.from()), 1e-3 * finest_width(mesh));
  std::vector<float> edges;
  for (const double edge : mesh.edges) {
    const std::size_t above = std::ranges::upper_bound(grid.edges, edge) - grid.edges.begin();
    const std::size_t voxel = std::clamp<std::size_t>(above, 1, grid.bins()) - 1;
    const std::size_t face = edge < grid.center(voxel) ? voxel : voxel + 1;
    const bool on_face =
        std::abs(edge - grid.edges[face]) < std::min(1e-4 * grid.width(voxel), rounding);
    edges.push_back(on_face ? axis.edges[axis.first_voxel + face] : edge + shift);
    if (edges.size() > 1) edges.back() = std::max(edges.back(), edges[edges.size() - 2]);
  }
  return edges;
}

void plan_mesh(TableBuffer& buffer, const World& world, const Grid& grid, const Grid& mesh,
               shared::TallyPlan& plan) {
  for (std::size_t i = 0; i < 3; ++i) {
    const WorldAxis& axis = world.axes()[i];
    const std::vector<float> edges = mesh_edges(mesh[i], grid[i], axis, world.local({})[i]);
    std::vector<int> spans(2 * axis.cells(), -1);
    for (int cell = axis.first_voxel; cell < axis.first_voxel + axis.voxels; ++cell) {
      spans[2 * cell] = std::ranges::upper_bound(edges, axis.edges[cell]) - edges.begin() - 1;
      spans[2 * cell + 1] =
          std::ranges::lower_bound(edges, axis.edges[cell + 1]) - edges.begin() - 1;
      plan.cuts_voxels |= spans[2 * cell] != spans[2 * cell + 1];
    }
    along(plan, i) = {buffer.add_words(spans), buffer.add_words(edges),
                      static_cast<int>(mesh[i].bins())};
    along(plan.low, i) = edges.front();
    along(plan.high, i) = edges.back();
  }
}

void plan_detector(const World& world, const Tally& tally, shared::TallyPlan& plan) {
  const Field& face = tally.detector;
  plan.center = to_point(world.local(face.center));
  plan.normal = to_point(normalized(cross(face.u, face.v)));
  plan.to_u = to_point(tally.pixels[0] / (2 * dot(face.u, face.u)) * face.u);
  plan.to_v = to_point(tally.pixels[1] / (2 * dot(face.v, face.v)) * face.v);
  plan.pixels_u = static_cast<int>(tally.pixels[0]);
  plan.pixels_v = static_cast<int>(tally.pixels[1]);
  plan.counts_photons = tally.score == Score::count;
}

/// About the longest track of one history: across the world, or in a periodic one a mean free
/// path at its mean density.
double longest_track(const World& world, const Geometry& geometry, double energy) {
  const double across = length(world.box().to - world.box().from);
  if (geometry.boundary == Boundary::open) return across;
  std::vector<double> attenuation;
  for (const Medium& medium : geometry.palette) {
    attenuation.push_back(medium.density *
                          mass_attenuation(geometry.materials[medium.material], energy).total());
  }
  double sum = 0;
  for (const std::uint16_t medium : geometry.voxels) sum += attenuation[medium];
  return std::max(across, geometry.voxels.size() / sum);
}

/// Returns the tally's quantum.
double plan_track(TableBuffer& buffer, const Problem& problem, const Tally& tally,
                  const OctaveGrid& grid, double track, double highest, shared::TallyPlan& plan) {
  const auto kerma_factor = [&](const Material& material) {
    return highest * mass_energy_absorption(material, {&highest, 1}).front();
  };
  if (tally.score == Score::fluence) {
    plan.track_score = shared::TRACK_FLUENCE;
    return quantum_for(track);
  }
  if (tally.medium) {
    plan.track_score = shared::TRACK_MEDIUM_KERMA;
    plan.kerma_factors = add_kerma_factors(buffer, {*tally.medium}, grid);
    // Softer photons have larger factors, hence the room above.
    return quantum_for(std::max(8 * track * kerma_factor(*tally.medium), 1e-20));
  }
  const Geometry& geometry = problem.geometry;
  plan.track_score = shared::TRACK_LOCAL_KERMA;
  plan.kerma_factors = add_kerma_factors(buffer, geometry.materials, grid);
  std::vector<double> factors;
  for (const Material& material : geometry.materials) factors.push_back(kerma_factor(material));
  double most_per_cm = 1e-20;
  for (const Medium& medium : geometry.palette) {
    most_per_cm = std::max(most_per_cm, medium.density * factors[medium.material]);
  }
  return quantum_for(std::min(highest, 8 * track * most_per_cm));
}

void plan_energy_bins(TableBuffer& buffer, const Axis& bins, shared::TallyPlan& plan) {
  std::vector<float> just_above;
  for (const double edge : bins.edges) {
    just_above.push_back(std::nextafter(static_cast<float>(edge), HUGE_VALF));
  }
  plan.energy_bins = static_cast<int>(bins.bins());
  plan.energy_edges = buffer.add_words(just_above);
  plan.places /= plan.energy_bins;
}

}  // namespace

TallyLayout add_tally_plans(TableBuffer& buffer, const World& world, const Problem& problem,
                            const PhotonTables& photons, double highest, shared::Setup& setup) {
  const Geometry& geometry = problem.geometry;
  TallyLayout layout{total_count, std::vector<std::uint32_t>(total_count), {quantum_for(highest)}};
  std::iota(layout.local_targets.begin(), layout.local_targets.end(), 0);
  shared::TallySetup& tallies = setup.tallies;
  tallies.mev_per_quantum = static_cast<float>(layout.quanta.totals);
  tallies.quanta_per_mev = 1 / tallies.mev_per_quantum;

  std::array<std::vector<shared::TallyPlan>, 3> plans;  // by estimator
  for (const Tally& tally : problem.tallies) {
    const std::size_t bins = bin_count(tally, geometry.regions.size());
    const std::size_t first = std::exchange(layout.bins, layout.bins + bins);
    if (layout.bins > std::numeric_limits<std::int32_t>::max()) {
      throw SystemError("the tallies have more than 2^31 bins; use fewer");
    }
    shared::TallyPlan plan{
        .first_bin = static_cast<int>(first),
        .type = tally.type == TallyType::regions ? shared::TALLY_REGIONS : shared::TALLY_MESH,
        .places = static_cast<int>(bins)};
    if (layout.local_targets.size() + bins <= most_local_bins) {
      plan.in_local_memory = 1;
      plan.first_bin = static_cast<int>(layout.local_targets.size());
      for (std::size_t bin = first; bin < layout.bins; ++bin) layout.local_targets.push_back(bin);
    }
    const Estimator estimator = estimator_of(tally);
    double& quantum = layout.quanta.tallies.emplace_back(layout.quanta.totals);
    if (estimator == Estimator::deposit && tally.type == TallyType::mesh && !plan.in_local_memory &&
        tally.mesh == geometry.grid && !world.has_surround() && tallies.voxel_tally == 0) {
      tallies.voxel_tally = plan.first_bin;
      setup.features |= shared::FEATURE_VOXEL_TALLY;
      continue;
    }
    if (tally.energy_bins) plan_energy_bins(buffer, *tally.energy_bins, plan);
    if (estimator == Estimator::crossing) {
      plan_detector(world, tally, plan);
      if (plan.counts_photons) quantum = 1;
    } else {
      const Grid& extent = tally.type == TallyType::mesh ? tally.mesh : geometry.grid;
      plan_mesh(buffer, world, geometry.grid, extent, plan);
    }
    if (estimator == Estimator::deposit && plan.cuts_voxels) {
      setup.features |= shared::FEATURE_CUT_VOXELS;
    }
    if (estimator == Estimator::track) {
      quantum = plan_track(buffer, problem, tally, photons.grid,
                           longest_track(world, geometry, highest), highest, plan);
      plan.quanta_per_unit = static_cast<float>(1 / quantum);
    }
    plans[static_cast<std::size_t>(estimator)].push_back(plan);
  }

  auto& [deposits, tracks, detectors] = plans;
  if (!deposits.empty()) setup.features |= shared::FEATURE_DEPOSIT_TALLIES;
  if (!tracks.empty()) setup.features |= shared::FEATURE_TRACK_TALLIES;
  if (!detectors.empty()) setup.features |= shared::FEATURE_DETECTORS;
  tallies.first_track = static_cast<int>(deposits.size());
  tallies.first_detector = tallies.first_track + static_cast<int>(tracks.size());
  tallies.count = tallies.first_detector + static_cast<int>(detectors.size());
  append(deposits, tracks);
  append(deposits, detectors);
  tallies.plans = buffer.add_words(deposits);
  tallies.local_bins = static_cast<int>(layout.local_targets.size());
  tallies.local_targets = buffer.add_words(layout.local_targets);
  return layout;
}

}  // namespace clatter
