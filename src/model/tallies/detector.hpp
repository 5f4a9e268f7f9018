// A tally of the photons that cross a face of pixels along its normal. It stops none of them.
#pragma once

#include "model/geometry/world.hpp"
#include "model/sources/rotation.hpp"
#include "model/sources/tube.hpp"
#include "model/tallies/place.hpp"

namespace clatter {

/// As kernels label photons.
inline const std::vector<std::string> scatter_class_names{"unscattered", "one_compton",
                                                          "one_rayleigh", "rest"};

enum class Classes { primary, scatter, all };
constexpr auto names(Classes /*tag*/) { return std::array{"primary", "scatter"}; }

/// Strips along v, with gaps between them.
struct ScatterGrid {
  Layer strip, gap;
  double ratio = 0;  // the height over the gap
  double focus = INFINITY;
};

/// How its image is found. Variance reduction chooses.
enum class Detection { analogue, traced, forced };

struct Detector {
  static constexpr const char* name = "detector";
  static std::vector<std::string> keys() {
    return {"center", "normal",       "up",       "size",     "pixels", "follows_source",
            "only",   "curve_radius", "absorber", "response", "grid"};
  }

  Field face;                           // laid flat, at angle 0
  std::array<std::size_t, 2> pixels{};  // along u and v
  bool follows_source = false;
  Classes classes = Classes::all;
  double radius = 0;  // of its curve about v; 0 for a plane
  std::optional<Layer> absorber;
  Curve response;  // a factor by the energy; empty for none
  std::optional<ScatterGrid> grid;
  Detection detection = Detection::analogue;

  /// The last three keys need the deck's materials and files, and are left to the caller.
  static Detector read(const Value& entry, const Geometry& geometry);
  void check(const Problem& problem, const World& world, const Findings& findings) const;

  [[nodiscard]] std::vector<std::string> class_names() const;
  [[nodiscard]] std::size_t bins(const Geometry& /*geometry*/) const {
    return class_names().size() * pixels[0] * pixels[1];
  }
  [[nodiscard]] std::vector<Coordinate> axes(const Geometry& geometry) const;
  static PlaceSizes sizes(const World& /*world*/, const Scoring& /*scoring*/) { return {}; }

  /// The sources' rotation, where it moves with one.
  [[nodiscard]] const Rotation* gantry(const Problem& problem) const;

  /// At each view, or the one place where it stands.
  [[nodiscard]] std::vector<Field> faces(const Problem& problem) const;

  /// Whether its unscattered photons can be traced, and with them its flat field.
  [[nodiscard]] bool can_trace(const Problem& problem) const;

  [[nodiscard]] bool registers_in_part() const {
    return absorber || grid || !response.x.empty() || detection == Detection::forced;
  }
};

}  // namespace clatter
