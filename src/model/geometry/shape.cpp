#include "model/geometry/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace clatter {
namespace {

/// Rounding in a centre's last digits must not decide on which side of a surface it lies.
constexpr double surface_tolerance = 1e-9;

/// The bins whose centres lie from `from` up to, but not at, `to`.
VoxelRange centers_between(const Axis& axis, double from, double to) {
  const auto first_from = [&](double position) {
    std::size_t low = 0;
    for (std::size_t high = axis.bins(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (axis.center(middle) + surface_tolerance * axis.width(middle) < position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  };
  return {first_from(from), first_from(to)};
}

}  // namespace

std::vector<VoxelRange> voxels_inside(const Shape& shape, const Grid& grid) {
  std::array<VoxelRange, 3> box;
  for (std::size_t a = 0; a < 3; ++a) {
    box[a] = centers_between(grid[a], shape.box.from[a], shape.box.to[a]);
  }
  const auto offset_squared = [&](std::size_t a, std::size_t bin) {
    const double offset =
        shape.round[a] ? (grid[a].center(bin) - shape.center[a]) / shape.stretch[a] : 0;
    return offset * offset;
  };
  const double radius_squared = shape.radius * shape.radius * (1 + surface_tolerance);

  const double sliver =
      2 * surface_tolerance * std::max(shape.radius, grid[0].to() - grid[0].from());

  std::vector<VoxelRange> ranges;
  for (std::size_t k = box[2].begin; k < box[2].end; ++k) {
    for (std::size_t j = box[1].begin; j < box[1].end; ++j) {
      const double left = radius_squared - offset_squared(1, j) - offset_squared(2, k);
      if (left < 0) continue;
      VoxelRange row = box[0];
      if (shape.round[0]) {
        const double half_chord = std::sqrt(left) * shape.stretch[0];
        const VoxelRange chord = centers_between(grid[0], shape.center[0] - half_chord,
                                                 shape.center[0] + half_chord + sliver);
        row = {std::max(row.begin, chord.begin), std::min(row.end, chord.end)};
      }
      if (row.begin >= row.end) continue;
      const std::size_t start = (k * grid[1].bins() + j) * grid[0].bins();
      if (ranges.empty() || ranges.back().end != start + row.begin) {
        ranges.push_back({start + row.begin});
      }
      ranges.back().end = start + row.end;
    }
  }
  return ranges;
}

double volume_of(const std::vector<VoxelRange>& ranges, const Grid& grid) {
  const auto& [x, y, z] = grid;
  double volume = 0;
  for (const auto [begin, end] : ranges) {
    for (std::size_t row = begin / x.bins(); row * x.bins() < end; ++row) {
      const std::size_t start = row * x.bins();
      const double along =
          x.edges[std::min(end - start, x.bins())] - x.edges[std::max(begin, start) - start];
      volume += along * y.width(row % y.bins()) * z.width(row / y.bins());
    }
  }
  return volume;
}

std::optional<double> volume_within(const Shape& shape, const Box& box) {
  constexpr std::array unit_balls{1.0, 2.0, std::numbers::pi, 4 * std::numbers::pi / 3};
  double volume = unit_balls[std::ranges::count(shape.round, true)];
  for (std::size_t a = 0; a < 3; ++a) {
    const double room = std::min(shape.center[a] - box.from[a], box.to[a] - shape.center[a]);
    const double radius = shape.radius * shape.stretch[a];
    if (shape.round[a] && room < 0.999 * radius) return std::nullopt;
    volume *= shape.round[a]
                  ? radius
                  : std::min(shape.box.to[a], box.to[a]) - std::max(shape.box.from[a], box.from[a]);
  }
  return volume;
}

}  // namespace clatter
