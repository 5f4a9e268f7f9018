// A brachytherapy source: seeds that all lie in the patient, or one capsule that steps from dwell
// to dwell. It emits its nuclide's photons, since the capsule stops the electrons.
#pragma once

#include <memory>
#include <numeric>

#include "model/geometry/parts.hpp"
#include "model/sources/isotropic.hpp"
#include "support/findings.hpp"

namespace clatter {

/// About the middle of its core, with its tip towards z.
struct Capsule {
  std::string description;
  std::string nuclide;
  std::vector<Piece> pieces;
  std::vector<std::size_t> active;  // the pieces that emit, evenly by volume
  std::string text;                 // tells it from any other
  std::string caution;              // for a check against a planning system
};

/// That of the pieces which have no name and do not emit.
inline constexpr const char* capsule_region = "source capsule";

enum class Pieces { all, active };
Box extent_of(const Capsule& capsule, Pieces which);

/// In Gy cm2/s.
inline constexpr double one_u = 0.01 / 3600;

struct Brachy {
  static constexpr const char* name = "brachy";
  static constexpr std::array deck_types{"brachy"};

  std::shared_ptr<const Capsule> capsule;
  std::vector<Placement> frames;
  std::vector<double> exposures;  // at each: the air-kerma strength summed over the time, in Gy cm2
  bool steps = false;             // only the capsule that emits is there
  std::size_t part = 0;           // its number among the geometry's

  [[nodiscard]] double exposure() const {
    return std::accumulate(exposures.begin(), exposures.end(), 0.0);
  }
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] std::vector<Isotropic> poses(std::size_t most) const;
  void check(const Geometry& geometry, const Findings& findings) const;
};

struct Problem;
struct Source;

/// Gives each brachytherapy source the number of its part, and returns what tells those parts from
/// any others; empty for none. They are the last of a geometry's.
std::string number_capsules(std::vector<Source>& sources, const Solids& solids);
void add_capsules(const std::vector<Source>& sources, Geometry& geometry);

/// The source's capsule in vacuum. Its one tally, times `free_air_area`, is the air-kerma strength
/// for each decay a second: of photons over 5 keV, within the 7.6 degrees of the transverse plane
/// that NIST's wide-angle chamber takes in (TG-43U1).
Problem in_free_air(Source source);
inline constexpr double free_air_area = (31.0 * 31 * 31 - 30 * 30 * 30) / 3;

}  // namespace clatter
