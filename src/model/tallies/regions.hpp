// A tally with a bin for each of the geometry's regions.
#pragma once

#include "model/geometry/mass.hpp"
#include "model/tallies/mesh.hpp"

namespace clatter {

inline Coordinate sized_axis(std::vector<std::string> labels, RegionSizes measured) {
  Coordinate axis = named_axis("names", std::move(labels));
  axis.columns = {{"mass", "g", std::move(measured.masses)},
                  {"volume", "cm3", std::move(measured.volumes)}};
  return axis;
}

inline PlaceSizes sizes_in(const RegionSizes& measured, Measure measure) {
  const auto& [masses, volumes] = measured;
  if (measure == Measure::nothing) return {};
  if (measure == Measure::volume) return {{volumes.begin(), volumes.end()}};
  PlaceSizes places{{masses.begin(), masses.end()}};
  for (std::size_t i = 0; i < masses.size(); ++i)
    places.gas.push_back(masses[i] < gas_density * volumes[i]);
  return places;
}

struct Regions {
  static constexpr const char* name = "regions";
  static constexpr std::array scores = Mesh::scores;
  static std::vector<std::string> keys() { return {}; }
  static Estimator estimator(Score score) { return volume_estimator(score); }
  static Regions read(const Value& /*entry*/, const Geometry& /*geometry*/) { return {}; }

  static std::size_t bins(const Geometry& geometry) { return geometry.regions.size(); }

  static std::vector<Coordinate> axes(const Geometry& geometry) {
    Coordinate axis = sized_axis(geometry.regions, region_sizes(geometry));
    if (geometry.tissue_classes.empty()) return {axis};
    Column& classes = axis.columns.emplace_back(Column{"tissue_class", "1"});
    for (const std::string& region : geometry.regions) {
      classes.values.push_back(geometry.tissue_classes.contains(region));
    }
    return {axis};
  }

  static PlaceSizes sizes(const World& world, const Scoring& scoring) {
    return sizes_in(region_sizes(world.geometry()), scoring.measure);
  }

  static void pack(PlanBuilder& builder, const Scoring& scoring, shared::TallyPlan& plan) {
    plan.by_region = 1;
    for (std::size_t a = 0; a < 3 && scoring.estimator == Estimator::track; ++a) {
      const Axis& voxels = builder.world.geometry().grid[a];
      const Axis whole{{voxels.from(), voxels.to()}};
      along(plan.track, a) =
          MeshAxis(builder.world, a, whole)
              .pack_tracks(builder.tables, 0, MeshAxis::Slices::by_bin_and_voxel);
    }
  }
};

}  // namespace clatter
