#include "compile/variance_reduction.hpp"

#include <fmt/format.h>

#include "compile/beam_map.hpp"
#include "compile/plan_builder.hpp"
#include "model/sources/beamlets.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

bool all_photon_beams(const Problem& problem) {
  return std::ranges::all_of(problem.sources, [](const Source& source) {
    return main_particle(source.spectrum) == ParticleKind::photon && first_rays(source);
  });
}

/// 0 for a tally that does better with whole tracks: few bins, or bins as thin as sheets.
double spacing_for(const Tally& tally, const Geometry& geometry) {
  if (rule_of(tally.score).in_volumes != Estimator::track || counts_charged(tally)) return 0;
  const Mesh* const mesh = std::get_if<Mesh>(&tally.places);
  if (!mesh) {
    if (!std::holds_alternative<Regions>(tally.places)) return 0;
    const double side = std::cbrt(std::ranges::min(region_sizes(geometry).volumes));
    return side > 8 * finest_spacing(geometry.grid) ? std::min(side / 4, 2.0) : 0;
  }
  const auto& [x, y, z] = mesh->grid;
  const double side = std::cbrt(finest_width(x) * finest_width(y) * finest_width(z));
  const Box box = bounds(geometry.grid);
  constexpr double most_points = 2000;  // across the geometry
  const bool suits = cell_count(mesh->grid) >= 1000 && side < 4 * finest_spacing(mesh->grid) &&
                     length(box.to - box.from) < most_points * side;
  return suits ? 0.8 * side : 0;
}

bool takes_only_scatter(const Tally& tally) {
  const Detector* const detector = std::get_if<Detector>(&tally.places);
  return detector && detector->classes == Classes::scatter;
}

/// The best way, of those that it allows. Photons are forced to one detector at most.
Detection detection_for(const Tally& tally, const Problem& problem) {
  const Detector* const detector = std::get_if<Detector>(&tally.places);
  if (!detector || detector->classes == Classes::all) return Detection::analogue;
  if (detector->classes == Classes::scatter) {
    const auto first = std::ranges::find_if(problem.tallies, takes_only_scatter);
    return first->name == tally.name ? Detection::forced : Detection::analogue;
  }

  return detector->can_trace(problem) && !is_by_energy(tally) ? Detection::traced
                                                              : Detection::analogue;
}

/// Electrons of one photon seldom share a small bin. In a large one they do, and add less to what
/// is known.
std::uint64_t splitting_for(const Mesh& mesh) {
  const auto& [x, y, z] = mesh.grid;
  const double side = std::cbrt(finest_width(x) * finest_width(y) * finest_width(z));
  return std::clamp(std::lround(2.5 / std::sqrt(side)), 1L, 8L);
}

VarianceReduction automatic_methods(const Problem& problem, const SourceEnergies& energies) {
  if (problem.tallies.empty()) return {};
  const Tally& first = problem.tallies.front();
  VarianceReduction chosen{.automatic = true,
                           .track_spacing = spacing_for(first, *problem.geometry)};
  for (const Tally& tally : problem.tallies) {
    chosen.trace_primaries |= detection_for(tally, problem) == Detection::traced;
    chosen.force_detection |= detection_for(tally, problem) == Detection::forced;
  }
  // Roulette serves a map of megavoltage dose. Organs out of the field, spectra and images need the
  // very particles that it would remove.
  const bool dose_map = std::holds_alternative<Mesh>(first.places) &&
                        scoring_of(first).estimator == Estimator::deposit;
  const double mean = mean_energy(problem.sources);
  if (!dose_map || std::ranges::any_of(problem.tallies, is_by_history) || !energies.charged ||
      mean < 0.5 || !all_photon_beams(problem))
    return chosen;
  chosen.electron_roulette = beamlet_count(problem.sources) == 0;  // each matters in full
  if (chosen.electron_roulette && !chosen.force_detection)
    chosen.photon_splitting = splitting_for(std::get<Mesh>(first.places));
  chosen.photon_roulette = std::min(0.4 * mean, 1.0);
  return chosen;
}

std::string methods_text(const VarianceReduction& methods) {
  std::vector<std::string> parts;
  if (methods.electron_roulette) parts.emplace_back("electron_roulette: true");
  if (methods.photon_roulette > 0)
    parts.push_back(fmt::format("photon_roulette: {:.3g} MeV", methods.photon_roulette));
  if (methods.photon_splitting > 1)
    parts.push_back(fmt::format("photon_splitting: {}", methods.photon_splitting));
  if (methods.track_spacing > 0)
    parts.push_back(fmt::format("track_spacing: {:.3g} cm", methods.track_spacing));
  if (methods.trace_primaries) parts.emplace_back("trace_primaries: true");
  if (methods.force_detection) parts.emplace_back("force_detection: true");
  if (methods.weight_windows) parts.emplace_back("weight_windows: auto");
  return parts.empty() ? "none, which suits the first tally best" : "{" + joined(parts) + "}";
}

}  // namespace

VarianceReduction choose_variance_reduction(const Problem& problem, const VarianceReduction& asked,
                                            const SourceEnergies& energies, Observer& observer) {
  VarianceReduction methods = asked;
  if (asked.automatic) {
    if (!asked.weight_windows) methods = automatic_methods(problem, energies);
    observer.note(fmt::format("Variance reduction: {}.", methods_text(methods)));
  } else if (asked.electron_roulette && !(energies.charged && all_photon_beams(problem))) {
    observer.warn("electron_roulette needs photon beams and electron transport, so it is not used");
    methods.electron_roulette = false;
  }
  if (methods.has_roulette() && counts_pulses(problem))
    throw KeyError(
        {{"variance_reduction"},
         "a pulse is of whole particles, and these methods give them weights; remove this"});
  if (methods.photon_splitting > 1 && methods.force_detection)
    throw KeyError({{"variance_reduction"},
                    "photon_splitting and force_detection do not work together; remove one"});
  for (const Tally& tally : problem.tallies) {
    const Detector* const detector = std::get_if<Detector>(&tally.places);
    if (methods.force_detection && takes_only_scatter(tally) &&
        detection_for(tally, problem) != Detection::forced) {
      observer.warn(
          fmt::format("detection is forced only in the first detector of scatter, so not in {}",
                      in_quotes(tally.name)));
    }
    if ((asked.automatic || asked.trace_primaries) && detector &&
        detector->classes == Classes::primary &&
        detection_for(tally, problem) != Detection::traced) {
      observer.warn(
          fmt::format("{} is not traced: that takes up to 64 divergent photon beams which stand "
                      "still or which it follows, and no energy_bins",
                      in_quotes(tally.name)));
    }
  }
  return methods;
}

std::vector<Tally> sampled_tallies(const Problem& problem, const VarianceReduction& methods) {
  std::vector<Tally> tallies = problem.tallies;
  for (Tally& tally : tallies) {
    if (!methods.automatic || &tally == &tallies.front())
      tally.track_spacing = methods.track_spacing;
    const Detection best = detection_for(tally, problem);
    if (best == Detection::traced ? methods.trace_primaries
                                  : best == Detection::forced && methods.force_detection)
      std::get<Detector>(tally.places).detection = best;
  }
  return tallies;
}

BeamMap map_for_roulette(const Problem& problem, const VarianceReduction& methods) {
  if (!methods.electron_roulette) return {};
  const Mesh* const mesh =
      problem.tallies.empty() ? nullptr : std::get_if<Mesh>(&problem.tallies.front().places);
  return map_beams(problem, bounds(mesh ? mesh->grid : problem.geometry->grid));
}

// An electron goes on with a chance in proportion to the dose where it starts. But organs at risk
// lie between a tenth and a half of the peak, and there most electrons stay.
shared::RouletteSetup add_roulette_plan(const BeamMap& map, const VarianceReduction& methods,
                                        PlanBuilder& builder) {
  constexpr double unit = int{shared::UNIT_WEIGHT};
  shared::RouletteSetup plan{
      .photon_weight = static_cast<float>(unit * methods.photon_roulette),
      .least_share = static_cast<float>(1.0 / methods.photon_splitting),
      .share_slope = static_cast<float>(1 / std::max(methods.photon_roulette, 1e-9))};
  if (!methods.electron_roulette) return plan;

  constexpr double plateau = 0.9;  // of the peak, above which nothing is played for
  constexpr double chance_in_organs = 0.65;
  constexpr double least_chance = 1.0 / 8;
  std::vector<int> weights;
  for (const double share : map.shares) {
    const double chance = std::clamp(
        std::max(share / plateau, std::min(10 * share, 1.0) * chance_in_organs), least_chance, 1.0);
    weights.push_back(static_cast<int>(unit / methods.photon_splitting / chance));
  }
  plan.weights = builder.tables.add_words(weights);
  const Vector corner = builder.world.local(bounds(map.grid).from);
  for (std::size_t a = 0; a < 3; ++a) {
    const double scale = 1 / map.grid[a].width(0);
    along(plan, a) = {static_cast<float>(scale), static_cast<float>(-corner[a] * scale),
                      static_cast<int>(map.grid[a].bins())};
  }
  return plan;
}

}  // namespace clatter
