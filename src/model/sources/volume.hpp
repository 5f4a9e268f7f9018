// Voxels that emit in all directions, evenly by mass.
#pragma once

#include <fmt/core.h>

#include <numeric>
#include <span>

#include "model/figures.hpp"
#include "model/plan_builder.hpp"
#include "physics/sampling_tables.hpp"
#include "support/keys/value.hpp"
#include "support/text.hpp"

namespace clatter {

/// The table of kernels/source/volume.cl, which grows by one row of voxels at a time. A row takes
/// 32 bytes for each run of equal voxels or 4 for each voxel, whichever is less.
class VoxelRuns {
 public:
  explicit VoxelRuns(PlanBuilder& builder) : builder_(builder) {}

  /// `strengths` is the emission of each cm3 in the grid's row j of its slice k.
  void add_row(int j, int k, std::span<const float> strengths) {
    const auto& [x, y, z] = builder_.world.axes();
    j += y.first_voxel;
    k += z.first_voxel;
    const double area = 1.0 * (y.edges[j + 1] - y.edges[j]) * (z.edges[k + 1] - z.edges[k]);
    const auto emission = [&](int first, int end) {
      return strengths[first - x.first_voxel] * area * (x.edges[end] - x.edges[first]);
    };
    const std::size_t before = runs_.size();
    for (int first = 0, end = 0; first < x.voxels; first = end) {
      while (end < x.voxels && strengths[end] == strengths[first]) ++end;
      if (strengths[first] == 0) continue;
      runs_.push_back({first + x.first_voxel, end + x.first_voxel, k * y.cells() + j, -1});
      weights_.push_back(emission(runs_.back().first_x, runs_.back().end_x));
    }
    const int count = static_cast<int>(runs_.size() - before);
    if (count < 2 || 8 * (count - 1) <= runs_.back().end_x - runs_[before].first_x) return;

    shared::VoxelRun whole{runs_[before].first_x, runs_.back().end_x, runs_.back().row};
    const double total = std::accumulate(weights_.end() - count, weights_.end(), 0.0);
    std::vector<float> shares;
    double sum = 0;
    for (int i = whole.first_x; i < whole.end_x; ++i) {
      shares.push_back(static_cast<float>(sum / total));
      sum += emission(i, i + 1);
    }
    whole.shares = builder_.tables.add_words(shares);
    runs_.resize(before + 1);
    weights_.resize(before + 1);
    runs_.back() = whole;
    weights_.back() = total;
  }

  shared::VolumePlan finish() {
    return {builder_.tables.add_records(runs_),
            builder_.tables.add_records(alias_columns(weights_)), static_cast<int>(runs_.size())};
  }

 private:
  PlanBuilder& builder_;
  std::vector<shared::VoxelRun> runs_;
  std::vector<double> weights_;
};

struct Volume {
  static constexpr const char* name = "volume";
  static std::vector<std::string> keys() { return {"region"}; }

  std::optional<std::uint32_t> region;  // none: the whole grid

  static Volume read(const Value& entry, const Geometry& geometry) {
    const std::optional<Value> given = entry.find("region");
    if (!given) return {};
    return {read_region(*given, geometry)};
  }

  [[nodiscard]] float strength(const Medium& medium) const {
    return medium.region == region.value_or(medium.region) ? static_cast<float>(medium.density) : 0;
  }

  void check(const Geometry& geometry, const Findings& findings) const {
    if (std::ranges::any_of(geometry.palette,
                            [&](const Medium& each) { return strength(each) > 0; }))
      return;
    findings.at("region").refuse(
        "a volume source is uniform per mass, and there is only vacuum here; give it a material");
  }

  void pack(PlanBuilder& builder, shared::SourcePlan& plan) const {
    plan.emission = shared::EMIT_volume;
    builder.features.volume = true;
    plan.volume = builder.once(fmt::format("volume {}", region.value_or(~0U)), [&] {
      const Geometry& geometry = builder.world.geometry();
      const auto& [x, y, z] = builder.world.axes();
      VoxelRuns runs(builder);
      std::vector<float> strengths(x.voxels);
      auto voxel = geometry.voxels.begin();
      for (int k = 0; k < z.voxels; ++k) {
        for (int j = 0; j < y.voxels; ++j) {
          for (float& each : strengths) each = strength(geometry.palette[*voxel++]);
          runs.add_row(j, k, strengths);
        }
      }
      return runs.finish();
    });
  }
};

}  // namespace clatter
