// A tally with a bin for each of the geometry's structures. A deposit adds to all that hold it.
#pragma once

#include <span>

#include "model/tallies/regions.hpp"

namespace clatter {

struct Structures {
  static constexpr const char* name = "structures";
  static constexpr std::array scores{Score::dose, Score::energy};
  static std::vector<std::string> keys() { return {}; }
  static Estimator estimator(Score /*score*/) { return Estimator::deposit; }

  static Structures read(const Value& entry, const Geometry& geometry) {
    if (geometry.structures.empty()) entry.fail("there are no structures; add geometry.structures");
    return {};
  }

  static std::size_t bins(const Geometry& geometry) { return geometry.structures.size(); }

  static std::vector<Coordinate> axes(const Geometry& geometry) {
    std::vector<std::string> labels;
    for (const Structure& structure : geometry.structures) labels.push_back(structure.name);
    return {sized_axis(std::move(labels), structure_sizes(geometry))};
  }

  static PlaceSizes sizes(const World& world, const Scoring& scoring) {
    return sizes_in(structure_sizes(world.geometry()), scoring.measure);
  }

  /// Each cell points to a list of its structures, which cells share.
  static void pack(PlanBuilder& builder, const Scoring& /*scoring*/, shared::TallyPlan& plan) {
    builder.features.structure_tallies = true;
    plan.structures = builder.once("structures", [&] {
      const auto& [x, y, z] = builder.world.axes();
      std::vector<shared::Membership> lists{{.structure = -1}};
      std::vector<int> cells(builder.world.cells());
      for (int number = 0; const Structure& structure : builder.world.geometry().structures) {
        std::map<int, int> longer;
        for (const auto& [begin, end] : structure.runs) {
          const std::size_t row = begin / x.voxels;
          const std::size_t first =
              ((row / y.voxels + z.first_voxel) * y.cells() + row % y.voxels + y.first_voxel) *
                  x.cells() +
              begin % x.voxels + x.first_voxel;
          for (int& list : std::span(cells).subspan(first, end - begin)) {
            const auto [found, added] = longer.try_emplace(list, lists.size());
            if (added) lists.push_back({number, list});
            list = found->second;
          }
        }
        ++number;
      }
      return shared::StructurePlan{builder.tables.add_words(cells),
                                   builder.tables.add_records(lists)};
    });
  }
};

}  // namespace clatter
