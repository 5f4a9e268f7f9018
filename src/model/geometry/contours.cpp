#include "model/geometry/contours.hpp"
#include <span>
#include <utility>

namespace clatter {
namespace {

using Corner = std::array<double, 2>;

/// Files round their coordinates, so what lies this share of a slice or a pixel from a face or a
/// centre may be meant to lie on it.
constexpr double slice_rounding = 0.1;
constexpr double pixel_rounding = 0.01;

constexpr double same_place = 0.015;  // cm

/// The slice that holds a height. Beyond the CT they go on as thick as the last.
struct SliceAt {
  SliceAt(const Axis& slices, double z) {
    const std::size_t near = nearest_bin(slices, z);
    z += slice_rounding *
         std::min(slices.width(near), slices.width(std::min(near + 1, slices.bins() - 1)));
    const std::size_t bin = nearest_bin(slices, z);
    width = slices.width(bin);
    const double beyond = std::floor((z - slices.edges[bin]) / width);
    number = bin + beyond;
    from = slices.edges[bin] + beyond * width;
  }

  double number, from, width;
};

Box box_of(const Contour& contour) {
  Box box{{INFINITY, INFINITY, contour.z}, {-INFINITY, -INFINITY, contour.z}};
  for (const auto& [x, y] : contour.points)
    box = enclosing(box, {{x, y, contour.z}, {x, y, contour.z}});
  return box;
}

template <class Visit>
void for_each_side(const Contour& contour, Visit visit) {
  for (std::size_t i = 0; i < contour.points.size(); ++i)
    visit(contour.points[i], contour.points[i + 1 < contour.points.size() ? i + 1 : 0]);
}

double area_of(const Contour& contour) {
  double twice = 0;
  for_each_side(contour, [&](Corner a, Corner b) { twice += a[0] * b[1] - a[1] * b[0]; });
  return std::abs(twice) / 2;
}

/// Inside it, or on its line.
bool covers(const Contour& contour, Corner point) {
  bool inside = false;
  bool touches = false;
  for_each_side(contour, [&](Corner a, Corner b) {
    if (std::min(a[1], b[1]) > point[1] + same_place ||
        std::max(a[1], b[1]) < point[1] - same_place)
      return;
    const Vector side{b[0] - a[0], b[1] - a[1]};
    const Vector to_point{point[0] - a[0], point[1] - a[1]};
    if ((a[1] > point[1]) != (b[1] > point[1]) && to_point[0] < to_point[1] / side[1] * side[0])
      inside = !inside;
    const double along = std::clamp(dot(to_point, side) / (dot(side, side) + 1e-30), 0.0, 1.0);
    touches = touches || length(to_point - along * side) < same_place;
  });
  return inside || touches;
}

bool covers(const Contour& outer, const Contour& inner) {
  bool all = true;
  for_each_side(inner, [&](Corner a, Corner b) {
    all = all && covers(outer, a) && covers(outer, Corner{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2});
  });
  return all;
}

/// Drops repeats, and finds the holes.
void nest(Slab& slab) {
  std::vector<Contour> all = std::exchange(slab.contours, {});
  std::ranges::sort(all, std::greater{}, area_of);
  for (Contour& contour : all) {
    int depth = 0;
    bool repeated = false;
    for (std::size_t i = 0; i < slab.contours.size(); ++i) {
      if (!covers(slab.contours[i], contour)) continue;
      repeated = repeated || covers(contour, slab.contours[i]);
      depth = std::max(depth, slab.depths[i] + 1);
    }
    if (repeated) continue;
    slab.contours.push_back(std::move(contour));
    slab.depths.push_back(depth);
  }
}

/// Of no thickness yet. Where the structure is drawn on the slices, each slice's contours are one
/// plane.
std::vector<Slab> planes_of(std::vector<Contour> contours, const Axis& slices) {
  std::ranges::sort(contours, {}, &Contour::z);
  const auto grouped = [&](auto belongs) {
    std::vector<std::span<Contour>> groups;
    for (Contour& contour : contours) {
      if (groups.empty() || !belongs(groups.back()[0].z, contour.z))
        groups.emplace_back(&contour, 0);
      groups.back() = {groups.back().data(), &contour + 1};
    }
    return groups;
  };
  auto groups = grouped(
      [&](double a, double b) { return SliceAt(slices, a).number == SliceAt(slices, b).number; });
  if (std::ranges::any_of(groups, [&](std::span<Contour> own) {
        return own.back().z - own[0].z > 2 * slice_rounding * SliceAt(slices, own[0].z).width;
      }))
    groups = grouped([](double a, double b) { return b - a < same_place; });
  std::vector<Slab> planes;
  for (const std::span<Contour> own : groups) {
    const double z = (own[0].z + own.back().z) / 2;
    nest(planes.emplace_back(
        Slab{z, z, {std::make_move_iterator(own.begin()), std::make_move_iterator(own.end())}}));
  }
  return planes;
}

bool overlap(const Slab& a, const Slab& b) {
  const Box first = bounds(std::vector{a});
  const Box second = bounds(std::vector{b});
  return first.from[0] < second.to[0] && second.from[0] < first.to[0] &&
         first.from[1] < second.to[1] && second.from[1] < first.to[1];
}

/// Whether the structure goes on from each plane to the next.
std::vector<bool> joints_of(const std::vector<Slab>& planes, const Axis& slices, Gaps gaps) {
  const double longest_step = gaps == Gaps::separate ? 1.05 : INFINITY;
  std::vector<double> steps;
  for (std::size_t i = 1; i < planes.size(); ++i)
    steps.push_back(planes[i].from - planes[i - 1].from);
  std::vector<bool> joints;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const SliceAt low(slices, planes[i].from);
    const SliceAt high(slices, planes[i + 1].from);
    const double width = std::min(low.width, high.width);
    const auto is_alike = [&](std::size_t other) {
      return other < steps.size() && std::abs(steps[other] - steps[i]) < width / 2;
    };
    // Even steps that were moved to the nearest slices differ by one slice, in a short pattern.
    const auto is_rounded = [&](std::size_t next) {
      if (next >= steps.size() || std::abs(steps[next] - steps[i]) > 1.2 * width) return false;
      return steps[next] > 1.5 * width ||
             std::ranges::any_of(std::array{i - 4, i - 3, i - 2, i + 2, i + 3, i + 4}, is_alike);
    };
    // Two planes alone are two islands, unless their distance is none that slices have.
    const double in_slices = steps[i] / width;
    const bool is_even = is_alike(i - 1) || is_alike(i + 1) || is_rounded(i - 1) ||
                         is_rounded(i + 1) ||
                         (steps.size() == 1 &&
                          (std::abs(in_slices - std::round(in_slices)) > 2 * slice_rounding ||
                           std::abs(planes[i].from - low.from - low.width / 2) > 0.3 * low.width));
    joints.push_back(high.number - low.number <= 1 || in_slices < 1.5 ||
                     (is_even && steps[i] < longest_step && overlap(planes[i], planes[i + 1])));
  }
  return joints;
}

/// The first bin whose centre is not below a position.
std::size_t first_center_from(const Axis& axis, double position, double rounding) {
  const std::size_t bin = nearest_bin(axis, position);
  return axis.center(bin) < position - rounding * axis.width(bin) ? bin + 1 : bin;
}

/// As numbers within the first layer of voxels.
std::vector<VoxelRange> runs_in_plane(const Slab& slab, const Axis& x, const Axis& y) {
  std::vector<std::pair<std::size_t, std::size_t>>
      crossings;  // a place in rows of one more, and the contour
  for (std::size_t number = 0; number < slab.contours.size(); ++number) {
    for_each_side(slab.contours[number], [&](Corner low, Corner high) {
      if (low[1] > high[1]) std::swap(low, high);
      const std::size_t end = first_center_from(y, high[1], pixel_rounding);
      for (std::size_t j = first_center_from(y, low[1], pixel_rounding); j < end; ++j) {
        const double share = std::clamp((y.center(j) - low[1]) / (high[1] - low[1]), 0.0, 1.0);
        crossings.emplace_back(
            j * (x.bins() + 1) +
                first_center_from(x, std::lerp(low[0], high[0], share), pixel_rounding),
            number);
      }
    });
  }
  std::ranges::sort(crossings);
  std::vector<VoxelRange> runs;
  std::vector<std::size_t> around;
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    const auto [place, number] = crossings[i];
    if (std::erase(around, number) == 0) around.push_back(number);
    if (around.empty() || crossings[i + 1].first == place) continue;
    const std::size_t innermost =
        std::ranges::max(around, {}, [&](std::size_t each) { return slab.depths[each]; });
    if (slab.contours[innermost].toggles ? around.size() % 2 == 0 : slab.depths[innermost] % 2 == 1)
      continue;
    const std::size_t row = place / (x.bins() + 1);
    runs.push_back({place - row, crossings[i + 1].first - row});
  }
  return runs;
}

}  // namespace

std::vector<Slab> slabs_of(std::vector<Contour> contours, const Axis& slices, Gaps gaps) {
  std::vector<Slab> slabs = planes_of(std::move(contours), slices);
  const std::vector<bool> joints = joints_of(slabs, slices, gaps);
  std::vector<double> heights;
  for (const Slab& slab : slabs) heights.push_back(slab.from);
  for (std::size_t i = 0; i < slabs.size(); ++i) {
    const SliceAt own(slices, heights[i]);
    // An end is the slice's own face, unless the structure is drawn in other steps than the slices.
    const auto end = [&](std::size_t inner, double of_slice) {
      if (inner >= slabs.size() || !joints[std::min(i, inner)]) return of_slice;
      const double step = heights[i] - heights[inner];
      const auto [thin, thick] = std::minmax({own.width, SliceAt(slices, heights[inner]).width});
      return std::abs(step) > 0.75 * thin && std::abs(step) < 1.25 * thick ? of_slice
                                                                           : heights[i] + step / 2;
    };
    const auto face = [&](std::size_t next, double alone) {
      if (next >= slabs.size()) return alone;
      const double halfway = (heights[i] + heights[next]) / 2;
      const bool goes_on = gaps == Gaps::bridged || joints[std::min(i, next)];
      return goes_on || std::abs(alone - heights[i]) > std::abs(halfway - heights[i]) ? halfway
                                                                                      : alone;
    };
    slabs[i].from = face(i - 1, end(i + 1, own.from));
    slabs[i].to = face(i + 1, end(i - 1, own.from + own.width));
  }
  return slabs;
}

std::vector<VoxelRange> voxels_inside(const std::vector<Slab>& slabs, const Grid& grid) {
  const auto& [x, y, z] = grid;
  std::vector<VoxelRange> runs;
  for (const Slab& slab : slabs) {
    const std::vector<VoxelRange> plane = runs_in_plane(slab, x, y);
    const std::size_t end = first_center_from(z, slab.to, -slice_rounding);
    for (std::size_t k = first_center_from(z, slab.from, -slice_rounding); k < end; ++k) {
      const std::size_t first = k * y.bins() * x.bins();
      for (const VoxelRange run : plane) runs.push_back({first + run.begin, first + run.end});
    }
  }
  return runs;
}

Box bounds(const std::vector<Slab>& slabs) {
  Box box = box_of(slabs[0].contours[0]);
  for (const Slab& slab : slabs) {
    for (const Contour& contour : slab.contours) box = enclosing(box, box_of(contour));
  }
  box.from[2] = slabs.front().from;
  box.to[2] = slabs.back().to;
  return box;
}

double volume_of(const std::vector<Slab>& slabs) {
  double volume = 0;
  for (const Slab& slab : slabs) {
    for (std::size_t i = 0; i < slab.contours.size(); ++i)
      volume +=
          (slab.depths[i] % 2 == 0 ? 1 : -1) * area_of(slab.contours[i]) * (slab.to - slab.from);
  }
  return volume;
}

double reach_beyond(const std::vector<Slab>& slabs, const Grid& grid) {
  const Box box = bounds(slabs);
  double most = 0;
  for (std::size_t a = 0; a < 3; ++a) {
    const Axis& axis = grid[a];
    for (const auto& [beyond, bin] : {std::pair{axis.from() - box.from[a], std::size_t{0}},
                                      {box.to[a] - axis.to(), axis.bins() - 1}}) {
      if (beyond > (0.5 + slice_rounding) * axis.width(bin)) most = std::max(most, beyond);
    }
  }
  return most;
}

}  // namespace clatter
