// What a run scores, besides the totals: a score, in places, split by filters.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "model/tallies/by_tag.hpp"
#include "model/tallies/detector.hpp"
#include "model/tallies/energy_bins.hpp"
#include "model/tallies/mesh.hpp"
#include "model/tallies/recording_plane.hpp"
#include "model/tallies/regions.hpp"
#include "model/tallies/round_mesh.hpp"
#include "model/tallies/structures.hpp"

namespace clatter {

/// The types of tally. Each has its `name`, `keys`, `read`, `bins`, `axes` and `sizes`, and may
/// have a `check`.
using Places = std::variant<Mesh, Regions, Structures, Detector, SphericalMesh, CylindricalMesh,
                            RecordingPlane>;

/// Each has its `key`, `read`, `check` and `axis`, and serves every type. Their axes come
/// in this order, before those of the places.
using Filter = std::variant<ByTag, EnergyBins>;

struct Tally {
  std::string name;
  Places places;
  Score score = Score::dose;
  std::optional<Material> medium;  // of kerma or dose; none: the local material
  std::vector<Filter> filters;
  std::optional<ParticleKind> particle;  // none: all deposits, and else photons
  bool exclude_solids = false;
  double pulse_variance = 0;  // MeV2 for each MeV of a pulse
  double track_spacing = 0;   // cm between the points at which tracks score; 0: all along them
  /// Makes it sparse: this share of each beamlet's peak is the least that is kept. Its filter then
  /// is by slot, and its bins are those of one column.
  std::optional<double> threshold;
};

/// All but the medium, which takes the deck's materials.
Tally read_tally(const Value& entry, const Geometry& geometry);

void check(const Tally& tally, const Problem& problem, const World& world,
           const Findings& findings);

std::string_view type_of(const Tally& tally);
Scoring scoring_of(const Tally& tally);

/// The thinnest of its bins, in cm; infinite for a tally whose places are whole voxels or pixels.
double finest_bin(const Tally& tally, const Grid& voxels);
std::optional<TagKind> tagged_by(const Tally& tally);

inline bool is_by_energy(const Tally& tally) {
  return !tally.filters.empty() && std::holds_alternative<EnergyBins>(tally.filters.back());
}
inline bool counts_charged(const Tally& tally) {
  return tally.particle.value_or(ParticleKind::photon) != ParticleKind::photon ||
         std::holds_alternative<RecordingPlane>(tally.places);
}

/// The surface of a detector or of a phase space's plane; none for a tally in volumes.
inline std::optional<Detector> surface_of(const Tally& tally) {
  if (const auto* const detector = std::get_if<Detector>(&tally.places)) return *detector;
  if (const auto* const plane = std::get_if<RecordingPlane>(&tally.places))
    return plane->detector();
  return std::nullopt;
}

/// Whether it has to tell one history from another.
inline bool is_by_history(const Tally& tally) {
  return tally.score == Score::pulse_height || std::holds_alternative<RecordingPlane>(tally.places);
}

/// Whether it is worked out without histories, and so has no sums.
bool is_traced(const Tally& tally);

/// In floating point, as axes within their own limits can overflow an integer.
double bin_count(const Tally& tally, const Problem& problem);

/// Its bins at one energy.
std::size_t pulse_places(const Tally& tally, const Problem& problem);

std::vector<Coordinate> axes_of(const Tally& tally, const Problem& problem);
PlaceSizes place_sizes(const Tally& tally, const World& world);

}  // namespace clatter
