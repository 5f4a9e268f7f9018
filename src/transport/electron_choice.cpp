#include "transport/electron_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "physics/attenuation.hpp"
#include "physics/slowing_down.hpp"
#include "problem/spectrum.hpp"

namespace clatter {

namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

struct MediumSurvey {
  double mass = 0;
  Box extent{{unbounded, unbounded, unbounded}, {-unbounded, -unbounded, -unbounded}};

  void include(const Box& box) { extent = enclosing(extent, box); }
};

/// By palette entry.
std::vector<MediumSurvey> survey_media(const Geometry& geometry) {
  const auto& [x, y, z] = geometry.grid;
  std::vector<MediumSurvey> surveys(geometry.palette.size());
  auto row = geometry.voxels.begin();
  for (std::size_t k = 0; k < z.bins(); ++k) {
    for (std::size_t j = 0; j < y.bins(); ++j, row += x.bins()) {
      for (std::size_t first = 0, end = 0; first < x.bins(); first = end) {
        while (end < x.bins() && row[end] == row[first]) ++end;
        MediumSurvey& survey = surveys[row[first]];
        survey.mass += geometry.palette[row[first]].density * (x.edges[end] - x.edges[first]) *
                       y.width(j) * z.width(k);
        survey.include({{x.edges[first], y.edges[j], z.edges[k]},
                        {x.edges[end], y.edges[j + 1], z.edges[k + 1]}});
      }
    }
  }
  return surveys;
}

/// The medium of the median density by mass: the tissue of a patient, however much air is around.
Medium typical_medium(const Geometry& geometry, const std::vector<MediumSurvey>& surveys) {
  std::vector<std::pair<double, std::size_t>> by_density;
  double left = 0;
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    by_density.emplace_back(geometry.palette[i].density, i);
    left += surveys[i].mass / 2;
  }
  if (left == 0 && geometry.surround)
    return {geometry.surround->material, geometry.surround->density};
  std::ranges::sort(by_density);
  for (const auto& [density, i] : by_density) {
    left -= surveys[i].mass;
    if (left <= 0) return geometry.palette[i];
  }
  return geometry.palette[by_density.back().second];
}

/// By material: its thinnest extent times its greatest density.
std::vector<double> material_thickness(const Geometry& geometry,
                                       const std::vector<MediumSurvey>& surveys) {
  std::vector<MediumSurvey> merged(geometry.materials.size());
  std::vector<double> thickness(geometry.materials.size());
  const auto include = [&](std::size_t material, double density, const Box& box) {
    merged[material].include(box);
    thickness[material] = std::max(thickness[material], density);
  };
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    include(geometry.palette[i].material, geometry.palette[i].density, surveys[i].extent);
  }
  if (const auto& around = geometry.surround)
    include(around->material, around->density, around->box);
  for (std::size_t i = 0; i < merged.size(); ++i) {
    thickness[i] =
        geometry.boundary == Boundary::periodic
            ? unbounded
            : thickness[i] * std::ranges::min(merged[i].extent.to - merged[i].extent.from);
  }
  return thickness;
}

double finest_spacing(const Grid& grid) {
  double finest = unbounded;
  for (const Axis& axis : grid) finest = std::min(finest, finest_width(axis));
  return finest;
}

/// The energy of the electrons that the sources' photons set in motion, weighted by that energy.
double typical_secondary_energy(const std::vector<Source>& sources, const Material& material) {
  double weighted = 0;
  double weights = 0;
  for (const Source& source : sources) {
    for (const SpectrumBin& bin : source.spectrum) {
      const double energy = (bin.low + bin.high) / 2;
      const MassAttenuation mu = mass_attenuation(material, energy);
      const double compton_edge = energy / (1 + electron_mass / (2 * energy));
      const double pair = std::max(0.0, energy - 2 * electron_mass);
      const auto add = [&](double transferred, double electron) {
        weighted += source.weight * bin.weight * transferred * electron;
        weights += source.weight * bin.weight * transferred;
      };
      add(mu.photoelectric * energy, energy);
      add(mu.incoherent * compton_edge / 2, 0.7 * compton_edge);
      add((mu.pair + mu.triplet) * pair, 0.6 * pair);
    }
  }
  return std::max(weighted / weights, lowest_energy);
}

/// Whether to transport, for photon sources.
bool electrons_matter(const Problem& problem, const Medium& medium, const SlowingDown& slowing,
                      Progress& progress) {
  const Material& material = problem.geometry.materials[medium.material];
  const double energy = typical_secondary_energy(problem.sources, material);
  const double range = slowing.range(energy) / medium.density;
  const double voxel = finest_spacing(problem.geometry.grid);
  const std::string reason = fmt::format(
      "a typical one has {:.3g} keV and a range of {:.2g} cm in {}; the finest voxels are {:.3g} "
      "cm",
      1e3 * energy, range, material.name, voxel);
  if (problem.physics.electrons == ElectronMode::local) {
    if (range > voxel) {
      progress.warn(
          fmt::format("electrons are absorbed where they start, but {}. Set "
                      "physics.electrons to auto, or the dose is only kerma",
                      reason));
    }
    return false;
  }
  // Above this, bremsstrahlung and escape through the surface matter however large the voxels are.
  constexpr double always_from = 0.3;
  const bool matter = range > voxel / 10 || energy > always_from;
  progress.note(
      fmt::format("Electrons are {}: {}.", matter ? "transported" : "absorbed locally", reason));
  return matter;
}

}  // namespace

std::optional<ChargedLimits> choose_electron_transport(const Problem& problem, double highest,
                                                       Progress& progress) {
  const Geometry& geometry = problem.geometry;
  const PhysicsSettings& physics = problem.physics;
  const bool forced = physics.electrons == ElectronMode::transport ||
                      std::ranges::any_of(problem.sources, [](const Source& source) {
                        return source.particle != ParticleKind::photon;
                      });
  const std::vector<MediumSurvey> surveys = survey_media(geometry);
  const Medium medium = typical_medium(geometry, surveys);
  std::optional<SlowingDown> slowing;
  if (medium.density > 0)
    slowing.emplace(geometry.materials[medium.material], ParticleKind::electron);
  if (!forced && !(slowing && electrons_matter(problem, medium, *slowing, progress))) return {};

  ChargedLimits limits{.highest = highest,
                       .photon_cutoff = physics.photon_cutoff,
                       .step_factor = physics.electron_step,
                       .thickness = material_thickness(geometry, surveys)};
  limits.threshold = limits.cutoff = physics.electron_cutoff.value_or(lowest_energy);
  if (physics.electron_cutoff || !slowing) return limits;

  constexpr double highest_threshold = 0.2;
  const double eighth_of_voxel =
      slowing->energy_of_range(finest_spacing(geometry.grid) * medium.density / 8);
  limits.threshold =
      std::max(lowest_energy,
               std::min({eighth_of_voxel, mean_energy(problem.sources) / 10, highest_threshold}));
  progress.note(
      fmt::format("Electrons are set in motion from {:.3g} keV, and followed until they cannot "
                  "leave their voxel.",
                  1e3 * limits.threshold));
  return limits;
}

}  // namespace clatter
