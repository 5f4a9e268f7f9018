#include "compile/electron_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/geometry/survey.hpp"
#include "model/magnetic_field.hpp"
#include "model/sources/spectrum.hpp"
#include "physics/electrons/slowing_down.hpp"
#include "physics/photons/attenuation.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

constexpr double highest_threshold = 0.2;  // MeV

/// The energy of the electrons that the sources' photons set in motion, weighted by that energy.
double typical_secondary_energy(const std::vector<Source>& sources, const Material& material) {
  std::map<double, double> lines;  // many sources may share a spectrum
  for (const Source& source : sources) {
    for (const SpectrumBin& bin : source.spectrum) {
      lines[(bin.low + bin.high) / 2] += source.weight * bin.weight;
    }
  }
  double weighted = 0;
  double weights = 0;
  for (const auto& line : lines) {
    const double energy = line.first;
    const MassAttenuation mu = mass_attenuation(material, energy);
    const double compton_edge = energy / (1 + electron_mass / (2 * energy));
    const double pair = std::max(0.0, energy - 2 * electron_mass);
    const auto add = [&](double transferred, double electron) {
      weighted += line.second * transferred * electron;
      weights += line.second * transferred;
    };
    add(mu.photoelectric * energy, energy);
    add(mu.incoherent * compton_edge / 2, 0.7 * compton_edge);
    add((mu.pair + mu.triplet) * pair, 0.6 * pair);
  }
  return std::max(weighted / weights, lowest_energy);
}

bool scores_deposits(const Tally& tally) {
  return scoring_of(tally).estimator == Estimator::deposit;
}

bool asks_for_charged(const Tally& tally) { return tally.particle && counts_charged(tally); }

/// The finest detail that a run has to resolve, in cm.
struct Detail {
  double voxel = 0;
  double size = 0;               // that, or less
  const Tally* tally = nullptr;  // whose bins make it less
};

/// The thinnest of the solids in which some tally takes the electrons' dose, as a length of the
/// typical medium. In a cavity, electrons are set in motion from about 10 keV, as Spencer and Attix
/// have it.
double thinnest_tallied(const Problem& problem, double typical_density) {
  constexpr double least_in_gas = 2e-3;  // g/cm2: eight times the range at 10 keV
  const Geometry& geometry = *problem.geometry;
  double thinnest = INFINITY;
  for (const Part& part : geometry.solids.parts) {
    if (part.kind != Part::Kind::fixed) continue;
    for (const Solid& solid : part.solids) {
      const Medium& medium = geometry.palette[solid.medium];
      const auto takes_it = [&](const Tally& tally) {
        const Regions* const regions = std::get_if<Regions>(&tally.places);
        return regions && (scores_deposits(tally) || counts_charged(tally)) &&
               (regions->chosen.empty() || std::ranges::count(regions->chosen, medium.region) > 0);
      };
      if (medium.density == 0 || std::ranges::none_of(problem.tallies, takes_it)) continue;
      thinnest =
          std::min(thinnest, std::max(geometry.solids.thickness[solid.medium] * medium.density,
                                      medium.density < gas_density ? least_in_gas : 0) /
                                 typical_density);
    }
  }
  return thinnest;
}

Detail detail_of(const Problem& problem, double typical_density) {
  const double voxel =
      std::min(finest_spacing(problem.geometry->grid), thinnest_tallied(problem, typical_density));
  Detail detail{voxel, voxel};
  for (const Tally& tally : problem.tallies) {
    const double bin = finest_bin(tally, problem.geometry->grid);
    if ((scores_deposits(tally) || counts_charged(tally)) && bin < 0.99 * detail.size)
      detail = {voxel, bin, &tally};
  }
  return detail;
}

void blame_tally(const Tally& tally, const std::string& effect, const char* key,
                 Observer& observer) {
  observer.warn(fmt::format(
      "for the tally {}, {}, which changes the other tallies a little; set physics.{} to settle it",
      in_quotes(tally.name), effect, key));
}

/// Whether to transport, for photon sources.
bool electrons_matter(const Problem& problem, const Medium& medium, const SlowingDown& slowing,
                      const Detail& detail, Observer& observer) {
  const Material& material = problem.geometry->materials[medium.material];
  const double energy = typical_secondary_energy(problem.sources, material);
  const double range = slowing.range(energy) / medium.density;
  const std::string reason = fmt::format(
      "a typical one has {:.4g} keV and a range of {:.2g} cm in {}; the finest {} are {:.3g} cm",
      1e3 * energy, range, material.name,
      detail.tally                       ? "bins"
      : problem.geometry->solids.empty() ? "voxels"
                                         : "voxels or solids",
      detail.size);
  if (problem.physics.electrons == ElectronMode::local) {
    if (range > detail.size && std::ranges::any_of(problem.tallies, scores_deposits)) {
      observer.warn(
          fmt::format("electrons are absorbed where they start, but {}. Set physics.electrons to "
                      "auto, or the dose is only kerma",
                      reason));
    }
    return false;
  }
  // Above this, bremsstrahlung and escape through the surface matter however large the voxels are.
  constexpr double always_from = 0.3;
  const auto charged = std::ranges::find_if(problem.tallies, asks_for_charged);
  const Tally* const asking = charged != problem.tallies.end() ? &*charged
                              : range > detail.size / 10       ? detail.tally
                                                               : nullptr;
  const bool matter = range > detail.voxel / 10 || energy > always_from;
  if (asking && !matter) {
    blame_tally(*asking, "electrons are transported", "electrons", observer);
    return true;
  }
  observer.note(
      fmt::format("Electrons are {}: {}.", matter ? "transported" : "absorbed locally", reason));
  return matter;
}

/// What the sources' energies ask of the threshold, however large the voxels are. Losses under it
/// do not straggle, which shows in the curve of an electron source.
double threshold_for(const std::vector<Source>& sources) {
  double charged = 0;
  for (const Source& source : sources) {
    for (const SpectrumBin& bin : source.spectrum) {
      if (bin.particle != ParticleKind::photon) charged += source.weight * bin.weight;
    }
  }
  return mean_energy(sources) / (charged > 0.5 ? 50 : 10);
}

}  // namespace

ElectronScales::ElectronScales(const World& world)
    : survey(survey_geometry(world.geometry(), world.outer())) {
  if (survey.typical.density == 0) return;
  slowing.emplace(world.geometry().materials[survey.typical.material], ParticleKind::electron);
}

std::optional<ChargedLimits> choose_electron_transport(const Problem& problem,
                                                       const ElectronScales& scales, double highest,
                                                       Observer& observer) {
  const Geometry& geometry = *problem.geometry;
  const PhysicsSettings& physics = problem.physics;
  // A field turns electrons back at every gap, however short their range in tissue. A photopeak
  // loses to electrons that escape, at each line, however soft the typical one.
  const bool forced = physics.electrons == ElectronMode::transport || magnetic_field_of(problem) ||
                      counts_pulses(problem) ||
                      std::ranges::any_of(problem.sources, [](const Source& source) {
                        return emits_charged(source) && source.weight > 0;
                      });
  const auto& [survey, slowing] = scales;
  const Medium& medium = survey.typical;
  const Detail detail = detail_of(problem, medium.density);
  if (!forced && !(slowing ? electrons_matter(problem, medium, *slowing, detail, observer)
                           : std::ranges::any_of(problem.tallies, asks_for_charged)))
    return {};

  ChargedLimits limits{.highest = highest,
                       .photon_cutoff = physics.photon_cutoff,
                       .x_rays = physics.fluorescence,
                       .step_factor = physics.electron_step,
                       .thickness = survey.thickness};
  limits.threshold = limits.cutoff = physics.electron_cutoff.value_or(lowest_energy);
  if (physics.electron_cutoff || !slowing) return limits;

  const auto threshold_at = [&, &range = *slowing](double size, double most) {
    return std::max(lowest_energy,
                    std::min(range.energy_of_range(size * medium.density / 8), most));
  };
  // A nuclide in voxels has no detail finer than they are.
  const bool in_voxels =
      geometry.solids.empty() && std::ranges::all_of(problem.sources, [](const Source& source) {
        return !source.nuclide.empty() && std::holds_alternative<Volume>(source.emitter);
      });
  const double most =
      std::min(in_voxels ? INFINITY : threshold_for(problem.sources), highest_threshold);
  limits.threshold = threshold_at(detail.size, most);
  if (limits.threshold < threshold_at(detail.voxel, most)) {
    blame_tally(*detail.tally,
                fmt::format("electrons are set in motion from {:.3g} keV", 1e3 * limits.threshold),
                "electron_cutoff", observer);
  }
  // The finest detail is that of the voxels, or of the depth curve of the hardest electrons.
  constexpr double coarsest_voxel = 0.3;  // g/cm2
  limits.unresolved =
      0.5 * std::min({detail.voxel * medium.density, coarsest_voxel, slowing->range(highest) / 12});
  observer.note(
      fmt::format("Electrons are set in motion from {:.3g} keV, and followed until they cannot "
                  "leave their voxel.",
                  1e3 * limits.threshold));
  return limits;
}

}  // namespace clatter
