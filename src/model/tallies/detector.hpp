// A tally of the photons that cross a plane of pixels along its normal. It absorbs nothing.
#pragma once

#include "model/field.hpp"
#include "model/tallies/place.hpp"

namespace clatter {

/// As kernels label photons.
inline const std::vector<std::string> scatter_class_names{"unscattered", "one_compton",
                                                          "one_rayleigh", "rest"};

struct Detector {
  static constexpr const char* name = "detector";
  static constexpr std::array scores{Score::energy, Score::count};
  static std::vector<std::string> keys() { return {"center", "normal", "up", "size", "pixels"}; }
  static Estimator estimator(Score /*score*/) { return Estimator::crossing; }

  Field face;
  std::array<std::size_t, 2> pixels{};  // along u and v

  static Detector read(const Value& entry, const Geometry& geometry);
  void check(const Problem& problem, const World& world, const Findings& findings) const;

  [[nodiscard]] std::size_t bins(const Geometry& /*geometry*/) const {
    return scatter_class_names.size() * pixels[0] * pixels[1];
  }
  [[nodiscard]] std::vector<Coordinate> axes(const Geometry& geometry) const;
  static PlaceSizes sizes(const World& /*world*/, const Scoring& /*scoring*/) { return {}; }
  void pack(PlanBuilder& builder, const Scoring& scoring, shared::TallyPlan& plan) const;
};

}  // namespace clatter
