#include "model/hard_to_reach.hpp"

#include "model/geometry/solid_volumes.hpp"
#include "model/rough_points.hpp"
#include "model/sources/beamlets.hpp"
#include "physics/photons/attenuation.hpp"

namespace clatter {
namespace {

bool is_a_speck(const Tally& tally, const Problem& problem) {
  const Regions* const regions = std::get_if<Regions>(&tally.places);
  if (!regions || regions->chosen.empty() || problem.geometry->solids.empty() ||
      scoring_of(tally).estimator != Estimator::deposit)
    return false;
  const std::vector<double> volumes = regions->measured(*problem.geometry).volumes;
  return std::reduce(volumes.begin(), volumes.end()) <
         5e-4 * Brick::of(bounds(problem.geometry->grid)).volume();
}

}  // namespace

std::string obstacle_to_windows(const Problem& problem) {
  if (problem.tallies.empty()) return "they lead photons to the first tally, and there is none";
  if (problem.geometry->boundary == Boundary::periodic)
    return "they do not work in a periodic grid";
  if (counts_pulses(problem)) return "a pulse is of whole particles, and windows give them weights";
  const std::shared_ptr<const Recording> recording = recording_of(problem.sources);
  const bool weighted =
      beamlet_count(problem.sources) > 0 || (recording && recording->has_weights) ||
      std::ranges::any_of(problem.sources,
                          [](const Source& source) { return source.importance != 1; });
  return weighted ? "they need source particles of one weight, so no `importance`, beamlets or "
                    "weighted phase space"
                  : "";
}

bool is_hard_to_reach(const Problem& problem) {
  if (!obstacle_to_windows(problem).empty()) return false;
  const Geometry& geometry = *problem.geometry;
  const Tally& tally = problem.tallies[0];
  const Detector* const detector = std::get_if<Detector>(&tally.places);
  const Regions* const regions = std::get_if<Regions>(&tally.places);
  if ((detector && detector->classes != Classes::all) || (regions && regions->chosen.empty()) ||
      std::holds_alternative<Structures>(tally.places) ||
      (std::holds_alternative<Mesh>(tally.places) &&
       std::get<Mesh>(tally.places).grid == geometry.grid))
    return false;
  if (std::ranges::any_of(problem.sources, [](const Source& source) {
        return main_particle(source.spectrum) != ParticleKind::photon;
      }))
    return false;
  if (is_a_speck(tally, problem)) return true;

  // The mean free paths of the hardest photons, straight from the source that has fewest.
  std::vector<double> attenuation;
  for (const Material& material : geometry.materials)
    attenuation.push_back(
        mass_attenuation(material, std::min(top_energy(problem.sources), 4.0)).total());
  const MediumFinder finder(geometry);
  const Box box = bounds(geometry.grid);
  std::vector<SourceRay> rays = rays_of(problem, 8);
  rays.resize(std::min<std::size_t>(rays.size(), 16));
  std::vector<double> depths;
  const std::vector<TallyPoint> points = points_of(tally, problem, 16);
  for (const TallyPoint& point :
       std::span(points).first(std::min<std::size_t>(points.size(), 64))) {
    double& least = depths.emplace_back(INFINITY);
    for (const SourceRay& ray : rays) {
      constexpr int steps = 100;
      const double distance = length(point.at - ray.start) + 1e-9;
      const Vector along = (1 / distance) * (point.at - ray.start);
      const auto [enters, leaves] = passage_through(box, ray.start, along);
      const double step = std::max(std::min(leaves, distance) - enters, 0.0) / steps;
      double depth = 0;
      for (int i = 0; i < steps && step > 0; ++i) {
        if (const auto entry = finder.at(ray.start + (enters + (i + 0.5) * step) * along))
          depth += step * geometry.palette[*entry].density *
                   attenuation[geometry.palette[*entry].material];
      }
      least = std::min(least, depth);
    }
  }
  return !depths.empty() && (std::ranges::min(depths) > 6 ||
                             (bin_count(tally, problem) <= 200 && std::ranges::max(depths) > 10));
}

}  // namespace clatter
