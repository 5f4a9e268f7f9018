#include "compile/geometry/zone_partition.hpp"

#include <algorithm>
#include <limits>

namespace clatter {

namespace {

class Partitioner {
 public:
  Partitioner(const VoxelWorld& world, const Blocks& blocks, double face_cost)
      : world_(world), blocks_(blocks), face_cost_(face_cost) {}

  /// Appends the best zones that it finds for a range, and returns their cost.
  double divide(const BlockRange& range, std::vector<BlockRange>& zones) const {
    const Survey survey = survey_of(range);
    const double whole = cost(range, survey.majorant);
    const std::size_t mark = zones.size();
    if (const auto [low, high] = best_cut(range, survey); low.to != range.to) {
      const double low_cost = divide(low, zones);
      const double parts = low_cost + divide(high, zones);
      if (parts < whole) return parts;
    }
    zones.resize(mark);
    zones.push_back(range);
    return whole;
  }

  [[nodiscard]] double cost(const BlockRange& range) const {
    return cost(range, survey_of(range).majorant);
  }

 private:
  struct Survey {
    std::array<std::vector<float>, 3> layers;  // the majorant of each layer of blocks
    float majorant = 0;
    double least_flights = 0;  // if every block were a zone and faces cost nothing
  };

  [[nodiscard]] double extent(std::size_t axis, int from, int to) const {
    const std::vector<float>& edges = world_.axes()[axis].edges;
    return edges[blocks_.faces[axis][to]] - edges[blocks_.faces[axis][from]];
  }

  [[nodiscard]] double cost(const BlockRange& range, double majorant) const {
    const double x = extent(0, range.from[0], range.to[0]);
    const double y = extent(1, range.from[1], range.to[1]);
    const double z = extent(2, range.from[2], range.to[2]);
    return majorant * x * y * z + face_cost_ * (x * y + y * z + z * x) / 2;
  }

  [[nodiscard]] Survey survey_of(const BlockRange& range) const {
    Survey survey;
    for (std::size_t axis = 0; axis < 3; ++axis) survey.layers[axis].resize(range.to[axis]);
    for_each_block(range, [&](const std::array<int, 3>& at) {
      const float attenuation = blocks_.blocks[blocks_.index(at)].attenuation;
      double flights = attenuation;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        survey.layers[axis][at[axis]] = std::max(survey.layers[axis][at[axis]], attenuation);
        flights *= extent(axis, at[axis], at[axis] + 1);
      }
      survey.least_flights += flights;
    });
    survey.majorant = std::ranges::max(survey.layers[0]);
    return survey;
  }

  /// The cut that costs least by itself, among those that could still pay; the whole range if none.
  [[nodiscard]] std::pair<BlockRange, BlockRange> best_cut(const BlockRange& range,
                                                           const Survey& survey) const {
    std::pair best{range, range};
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto layers = survey.layers[axis].begin();
      for (int face = range.from[axis] + 1; face < range.to[axis]; ++face) {
        BlockRange low = range;
        BlockRange high = range;
        low.to[axis] = high.from[axis] = face;
        const double at_best = cost(low, 0) + cost(high, 0) + survey.least_flights;
        if (at_best >= cost(range, survey.majorant)) continue;
        // Among equals, the middle: an uneven cut only pares the box.
        const double lopsided = std::abs(2 * face - range.from[axis] - range.to[axis]);
        const double total =
            (cost(low, *std::max_element(layers + range.from[axis], layers + face)) +
             cost(high, *std::max_element(layers + face, layers + range.to[axis]))) *
            (1 + 1e-6 * lopsided);
        if (total < least) {
          least = total;
          best = {low, high};
        }
      }
    }
    return best;
  }

  const VoxelWorld& world_;
  const Blocks& blocks_;
  double face_cost_;
};

}  // namespace

double cost_of_zones(const VoxelWorld& world, const Blocks& blocks,
                     const std::vector<BlockRange>& zones) {
  double cost = 0;
  for (const BlockRange& zone : zones) cost += Partitioner(world, blocks, 1).cost(zone);
  return cost;
}

std::vector<BlockRange> partition_into_zones(const VoxelWorld& world, const Blocks& blocks,
                                             double face_cost) {
  std::vector<BlockRange> zones;
  Partitioner(world, blocks, face_cost)
      .divide({{}, {blocks.count(0), blocks.count(1), blocks.count(2)}}, zones);
  return zones;
}

}  // namespace clatter
