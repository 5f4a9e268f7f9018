// Voxels that emit in all directions: the geometry's, evenly by mass or volume, or an image's.
#pragma once

#include <fmt/core.h>

#include <memory>

#include "model/figures.hpp"
#include "model/sources/voxel_runs.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// The emission of each cm3, in any unit. What lies outside the geometry's grid does not count.
struct EmissionMap {
  Grid grid;
  LargeVector<float> strengths;
};

struct Volume {
  static constexpr const char* name = "volume";
  static std::vector<std::string> keys() { return {"region", "per"}; }

  enum class Per { mass, volume };

  std::optional<std::uint32_t> region;  // none: the whole grid
  Per per = Per::mass;
  std::shared_ptr<const EmissionMap> map;  // in place of those two

  static Volume read(const Value& entry, const Geometry& geometry) {
    Volume own;
    if (const auto given = entry.find("region")) own.region = read_region(*given, geometry);
    if (const auto given = entry.find("per"))
      own.per = static_cast<Per>(given->choice({"mass", "volume"}));
    return own;
  }

  [[nodiscard]] float strength(const Medium& medium) const {
    if (medium.region != region.value_or(medium.region)) return 0;
    return per == Per::mass ? static_cast<float>(medium.density) : 1;
  }

  void check(const Geometry& geometry, const Findings& findings) const {
    if (map || std::ranges::any_of(geometry.palette,
                                   [&](const Medium& each) { return strength(each) > 0; }))
      return;
    findings.at("region").refuse(
        "a volume source is uniform per mass, and there is only vacuum here; give it a material, "
        "or add `per: volume`");
  }

  void pack(PlanBuilder& builder, shared::SourcePlan& plan) const {
    plan.emission = shared::EMIT_volume;
    builder.features.volume = true;
    const Geometry& geometry = builder.world.geometry();
    const auto fill_row = [&](std::size_t row, std::span<float> strengths) {
      for (std::size_t voxel = row * strengths.size(); float& each : strengths) {
        each = map ? map->strengths[voxel] : strength(geometry.palette[geometry.voxels[voxel]]);
        ++voxel;
      }
    };
    plan.volume =
        builder.once(fmt::format("volume {} {} {}", region.value_or(~0U), per == Per::mass,
                                 static_cast<const void*>(map.get())),
                     [&] { return pack_voxel_runs(edges(builder.world), fill_row, builder); });
  }

 private:
  [[nodiscard]] VoxelEdges edges(const World& world) const {
    VoxelEdges all;
    for (std::size_t a = 0; a < 3; ++a) {
      const WorldAxis& axis = world.axes()[a];
      if (!map) {
        const auto first = axis.edges.begin() + axis.first_voxel;
        all[a].assign(first, first + axis.voxels + 1);
        continue;
      }
      for (const double edge : map->grid[a].edges)
        all[a].push_back(
            std::clamp(static_cast<float>(edge - axis.origin), axis.low(), axis.high()));
    }
    return all;
  }
};

}  // namespace clatter
