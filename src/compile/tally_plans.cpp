#include "compile/tally_plans.hpp"

#include <numeric>

#include "model/normalise.hpp"
#include "model/sources/energy_plan.hpp"
#include "physics/electrons/collision_loss.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"
#include "physics/photons/compton_tables.hpp"
#include "physics/photons/rate_tables.hpp"

namespace clatter {
namespace {

static_assert(total_count == shared::TOTALS);

/// The power of two that makes `largest` just under 2^23 quanta, where a float still holds halves.
double quantum_for(double largest) { return std::ldexp(1.0, std::ilogb(largest) + 1 - 23); }

/// About the longest track of one history: across the world, or in a periodic one a mean free
/// path at its mean density.
double longest_track(const World& world, double energy) {
  const Geometry& geometry = world.geometry();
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
double plan_track_score(const Tally& tally, SceneTables& scene, PlanBuilder& builder,
                        shared::TrackPlan& plan) {
  const double highest = scene.energies().highest;
  const double track =
      builder.once("longest track", [&] { return longest_track(builder.world, highest); });
  if (tally.score == Score::fluence) {
    plan.score = shared::TRACK_FLUENCE;
    return quantum_for(track);
  }
  const Geometry& geometry = builder.world.geometry();
  const KermaFactors& factors =
      scene.kerma_factors_of(tally.medium ? std::vector{*tally.medium} : geometry.materials);
  plan.kerma_factors = builder.once(fmt::format("kerma {}", static_cast<const void*>(&factors)),
                                    [&] { return builder.tables.add_records(factors.rows); });
  // Softer photons have larger factors, hence the room above.
  constexpr double room = 8;
  if (tally.medium) {
    plan.score = shared::TRACK_MEDIUM_KERMA;
    return quantum_for(std::max(room * track * factors.at_highest[0], 1e-20));
  }
  plan.score = shared::TRACK_LOCAL_KERMA;
  double most_per_cm = 1e-20;
  for (const Medium& medium : geometry.palette) {
    most_per_cm = std::max(most_per_cm, medium.density * factors.at_highest[medium.material]);
  }
  return quantum_for(std::min(highest, room * track * most_per_cm));
}

shared::Table plan_stopping_ratios(const Tally& tally, const SceneTables& scene,
                                   PlanBuilder& builder) {
  if (!scene.energies().charged) {
    throw KeyError({{"tallies", tally.name, "medium"},
                    "dose to another medium needs electron transport; set physics.electrons to "
                    "transport, or use `score: kerma`"});
  }
  builder.features.converted_dose = true;
  const CollisionLoss wanted(*tally.medium);
  std::vector<float> ratios;
  for (const Material& material : builder.world.geometry().materials) {
    const CollisionLoss own(material.constituents.empty() ? *tally.medium : material);
    for (int node = 0; node < shared::RATIO_NODES; ++node) {
      constexpr int steps = 1 << shared::RATIO_GRID_BITS;
      const double energy =
          std::ldexp(1 + 1.0 * (node % steps) / steps, shared::RATIO_FIRST_OCTAVE + node / steps);
      ratios.push_back(static_cast<float>(wanted.stopping_power(ParticleKind::electron, energy) /
                                          own.stopping_power(ParticleKind::electron, energy)));
    }
  }
  return builder.tables.add_words(ratios);
}

/// Says what the score is, and returns the quantum of a particle that has no weight.
double plan_score(const Tally& tally, double of_energy, SceneTables& scene, PlanBuilder& builder,
                  shared::TallyPlan& plan) {
  const Estimator estimator = scoring_of(tally).estimator;
  if (estimator != Estimator::deposit && estimator != Estimator::crossing) {
    const double quantum = plan_track_score(tally, scene, builder, plan.track);
    plan.track.quanta_per_unit = static_cast<float>(1 / quantum);
    return quantum;
  }
  if (tally.medium) plan.stopping_ratios = plan_stopping_ratios(tally, scene, builder);
  if (tally.score != Score::count) return of_energy;
  // Weighted sums are rounded before they are squared, which one photon has to outweigh.
  const bool in_parts =
      builder.features.weights || std::get<Detector>(tally.places).registers_in_part();
  plan.detector.quanta_per_photon = in_parts ? 1 << 16 : 1;
  return 1.0 / plan.detector.quanta_per_photon;
}

void plan_forced_detection(const Problem& problem, const SceneTables& scene, PlanBuilder& builder,
                           shared::TallySetup& setup) {
  const std::vector<Material>& materials = problem.geometry->materials;
  const auto totals = [&](std::size_t number, const std::vector<double>& energies) {
    std::vector<RunningSums> sums;
    for (const double energy : energies)
      sums.push_back(
          {0, 0, 0, transported_attenuation(materials[number], energy, problem.physics)});
    return sums;
  };
  setup.attenuation = add_rate_tables(builder.tables, scene.photon_grid(), materials, totals).table;
  builder.features.secondaries = true;  // the rays wait in the photons' queue
  setup.water = pack_attenuation(builtin_material("water").value(), builder);
  setup.klein_nishina = pack_by_energy(
      [](double energy) {
        return electron_radius * electron_radius / 2 / klein_nishina_cross_section(energy);
      },
      builder);
}

/// Gives a tally its bins: in the groups' histograms too, while those have room.
void place_bins(std::size_t bins, TallyLayout& layout, shared::FilterPlan& plan) {
  const std::size_t first = std::exchange(layout.bins, layout.bins + bins);
  plan.in_local_memory = layout.local_targets.size() + bins <= most_local_bins;
  plan.first_bin = static_cast<int>(plan.in_local_memory ? layout.local_targets.size() : first);
  for (std::size_t bin = first; plan.in_local_memory && bin < layout.bins; ++bin) {
    layout.local_targets.push_back(bin);
  }
}

}  // namespace

TallyLayout add_tally_plans(const Problem& problem, SceneTables& scene, PlanBuilder& builder,
                            shared::TallySetup& setup) {
  shared::Features& features = builder.features;
  const double of_energy = quantum_for(scene.energies().highest);
  setup.mev_per_quantum = static_cast<float>(of_energy);
  setup.quanta_per_mev = 1 / setup.mev_per_quantum;

  const std::size_t totals = total_count + (features.roulette ? roulette_names.size() : 0);
  TallyLayout layout{totals, std::vector<std::uint32_t>(totals)};
  layout.totals = totals;
  std::iota(layout.local_targets.begin(), layout.local_targets.end(), 0);
  layout.coarse_bits = features.weights ? shared::WEIGHT_BITS : 0;
  const double unit_weight = (1 << layout.coarse_bits) / mean_yield(problem.sources);
  layout.quanta.totals = of_energy / unit_weight;

  std::array<std::vector<shared::TallyPlan>, 5> plans;  // by estimator
  for (const Tally& tally : problem.tallies) {
    if (is_traced(tally)) {
      layout.quanta.tallies.push_back(0);
      continue;
    }
    shared::TallyPlan plan = pack(tally, problem, builder);
    const auto bins = static_cast<std::size_t>(bin_count(tally, problem));
    if (tally.threshold) {
      layout.column_bins = bins;
      plan.filters.first_bin = static_cast<int>(sum_count(problem) - total_count + totals - bins);
    } else {
      place_bins(bins, layout, plan.filters);
    }
    layout.quanta.tallies.push_back(plan_score(tally, of_energy, scene, builder, plan) /
                                    unit_weight);
    if (scoring_of(tally).estimator == Estimator::points) {
      setup.point_spacing = static_cast<float>(tally.track_spacing);
    }
    if (!features.voxel_tally && !plan.filters.in_local_memory &&
        is_voxel_tally(tally, builder.world)) {
      features.voxel_tally = true;
      setup.voxel_tally = plan.filters.first_bin;
    } else {
      plans[static_cast<std::size_t>(scoring_of(tally).estimator)].push_back(plan);
    }
  }

  if (features.forced_detection) plan_forced_detection(problem, scene, builder, setup);
  auto& [deposits, tracks, points, detectors, stretches] = plans;
  features.deposit_tallies = !deposits.empty();
  features.more_deposit_tallies = deposits.size() > 1;
  if (!deposits.empty())
    setup.first_deposit = {deposits[0].filters, deposits[0].by_region, deposits[0].mesh,
                           deposits[0].structures, deposits[0].stopping_ratios};
  setup.thins_out =
      std::ranges::all_of(points,
                          [](const shared::TallyPlan& plan) {
                            return plan.track.score == shared::TRACK_LOCAL_KERMA && !plan.by_region;
                          }) &&
      std::ranges::any_of(problem.geometry->palette,
                          [](const Medium& medium) { return medium.density >= THIN_DENSITY; });
  features.track_tallies = !tracks.empty();
  features.point_tallies = !points.empty();
  features.voxel_kerma = points.size() == 1 && setup.thins_out && points[0].mesh.of_voxels &&
                         !points[0].filters.in_local_memory;
  features.charged_fluence = !stretches.empty();
  features.detectors = !detectors.empty();
  features.more_detectors = detectors.size() > 1;
  setup.first_track = static_cast<int>(deposits.size());
  setup.first_points = setup.first_track + static_cast<int>(tracks.size());
  setup.first_detector = setup.first_points + static_cast<int>(points.size());
  setup.first_stretch = setup.first_detector + static_cast<int>(detectors.size());
  setup.count = setup.first_stretch + static_cast<int>(stretches.size());
  append(deposits, tracks);
  append(deposits, points);
  append(deposits, detectors);
  append(deposits, stretches);
  while (features.forced_detection && !deposits[setup.forced].detector.forced) ++setup.forced;
  setup.plans = builder.tables.add_words(deposits);
  setup.local_bins = static_cast<int>(layout.local_targets.size());
  setup.local_targets = builder.tables.add_words(layout.local_targets);
  return layout;
}

}  // namespace clatter
