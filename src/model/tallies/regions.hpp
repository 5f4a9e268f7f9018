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
  static std::vector<std::string> keys() { return {"regions"}; }
  static Estimator estimator(Score score) { return volume_estimator(score); }

  std::vector<std::uint32_t> chosen;  // empty: all

  static Regions read(const Value& entry, const Geometry& geometry) {
    Regions own;
    const std::optional<Value> given = entry.find("regions");
    if (!given) return own;
    for (const Value& item : given->is_list() ? given->items() : std::vector{*given}) {
      const std::uint32_t region = read_region(item, geometry);
      if (std::ranges::count(own.chosen, region) > 0) item.fail("this region is listed twice");
      own.chosen.push_back(region);
    }
    if (own.chosen.empty()) given->fail("list at least one region");
    return own;
  }

  template <class Each>
  [[nodiscard]] std::vector<Each> picked(const std::vector<Each>& all) const {
    std::vector<Each> some;
    for (const std::uint32_t region : chosen) some.push_back(all[region]);
    return chosen.empty() ? all : some;
  }
  [[nodiscard]] RegionSizes measured(const Geometry& geometry) const {
    const auto [masses, volumes] = region_sizes(geometry);
    return {picked(masses), picked(volumes)};
  }

  [[nodiscard]] std::size_t bins(const Geometry& geometry) const {
    return picked(geometry.regions).size();
  }

  [[nodiscard]] std::vector<Coordinate> axes(const Geometry& geometry) const {
    Coordinate axis = sized_axis(picked(geometry.regions), measured(geometry));
    if (geometry.tissue_classes.empty()) return {axis};
    Column& classes = axis.columns.emplace_back(Column{"tissue_class", "1"});
    for (const std::string& region : axis.labels) {
      classes.values.push_back(geometry.tissue_classes.contains(region));
    }
    return {axis};
  }

  [[nodiscard]] PlaceSizes sizes(const World& world, const Scoring& scoring) const {
    return sizes_in(measured(world.geometry()), scoring.measure);
  }

  void pack(PlanBuilder& builder, const Scoring& scoring, shared::TallyPlan& plan) const {
    const Geometry& geometry = builder.world.geometry();
    plan.by_region = 1;
    Box box = bounds(geometry.grid);
    if (!chosen.empty()) {
      std::vector<int> places(geometry.regions.size(), -1);
      for (std::size_t place = 0; place < chosen.size(); ++place)
        places[chosen[place]] = static_cast<int>(place);
      plan.by_region = builder.tables.add_words(places);
      builder.features.chosen_regions = true;
      box = box_around(geometry, places);
    }
    for (std::size_t a = 0; a < 3 && scoring.estimator == Estimator::track; ++a) {
      const Axis whole{{box.from[a], box.to[a]}};
      along(plan.track, a) =
          MeshAxis(builder.world, a, whole)
              .pack_tracks(builder.tables, 0, MeshAxis::Slices::by_bin_and_voxel);
    }
  }

 private:
  /// Tracks are followed only through this.
  static Box box_around(const Geometry& geometry, const std::vector<int>& places) {
    const Box whole = bounds(geometry.grid);
    Box box{whole.to, whole.from};
    for (std::size_t voxel = 0; voxel < geometry.voxels.size(); ++voxel) {
      if (places[geometry.palette[geometry.voxels[voxel]].region] < 0) continue;
      for (std::size_t a = 0, rest = voxel; a < 3; rest /= geometry.grid[a++].bins()) {
        const double* const edge = &geometry.grid[a].edges[rest % geometry.grid[a].bins()];
        box.from[a] = std::min(box.from[a], edge[0]);
        box.to[a] = std::max(box.to[a], edge[1]);
      }
    }
    return box;
  }
};

}  // namespace clatter
