#include "model/geometry/world.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "model/limits.hpp"

namespace clatter {
namespace {

/// Under this many floats across, rounding can change a voxel's thickness by 0.1%.
constexpr double ample_floats = 1024;

struct ThinnestVoxel {
  std::size_t bin = 0;
  double floats = std::numeric_limits<double>::infinity();  // across it, at the least
};

ThinnestVoxel thinnest_voxel(const Axis& grid, double origin) {
  ThinnestVoxel thinnest;
  for (std::size_t bin = 0; bin < grid.bins(); ++bin) {
    const double floats = grid.width(bin) / std::ldexp(std::abs(grid.center(bin) - origin), -23);
    if (floats < thinnest.floats) thinnest = {bin, floats};
  }
  return thinnest;
}

/// Floats are finest near 0. That is the grid's point nearest the deck's origin, where people put
/// what is small, unless a thin voxel elsewhere needs it more.
double origin_for(const Axis& grid) {
  const double usual = std::clamp(0.0, grid.from(), grid.to());
  const ThinnestVoxel thinnest = thinnest_voxel(grid, usual);
  if (thinnest.floats >= ample_floats || evenly_spaced(grid)) return usual;
  const double beside = grid.edges[thinnest.bin];
  return thinnest_voxel(grid, beside).floats > thinnest.floats ? beside : usual;
}

/// The least float that the kernels' arithmetic puts in `cell` or above, by bisection. With it as
/// the face, a look-up and a flight always agree on which side a particle is.
float least_in_cell(const WorldAxis& axis, int cell) {
  const auto reaches = [&](float x) { return std::fma(x, axis.scale, axis.offset) >= cell; };
  float below = (cell - 0.5F - axis.offset) / axis.scale;
  float above = (cell + 0.5F - axis.offset) / axis.scale;
  for (float middle = (below + above) / 2; below < middle && middle < above;
       middle = (below + above) / 2) {
    (reaches(middle) ? above : below) = middle;
  }
  return above;
}

WorldAxis world_axis(const Axis& grid, double low, double high) {
  const double negligible = 1e-5 * (grid.to() - grid.from());
  const double origin = origin_for(grid);
  WorldAxis axis{.origin = origin,
                 .first_voxel = low < grid.from() - negligible ? 1 : 0,
                 .voxels = static_cast<int>(grid.bins())};
  if (axis.first_voxel > 0) axis.edges.push_back(low - origin);
  for (const double edge : grid.edges) axis.edges.push_back(edge - origin);
  if (high > grid.to() + negligible) axis.edges.push_back(high - origin);
  if (evenly_spaced(grid)) {
    const double scale = axis.voxels / (grid.to() - grid.from());
    axis.scale = static_cast<float>(scale);
    axis.offset = static_cast<float>(axis.first_voxel - (grid.from() - origin) * scale);
    for (int cell = 1; cell < axis.cells(); ++cell) axis.edges[cell] = least_in_cell(axis, cell);
  }
  return axis;
}

}  // namespace

World::World(const Geometry& geometry, const Box& outer) : geometry_(&geometry), outer_(outer) {
  for (std::size_t i = 0; i < 3; ++i) {
    axes_[i] = world_axis(geometry.grid[i], outer.from[i], outer.to[i]);
  }
  if (cells() > std::numeric_limits<std::int32_t>::max()) {
    throw SystemError("the grid with its surround has more than 2^31 voxels; use fewer");
  }
}

std::size_t World::cells() const {
  return std::size_t{1} * axes_[0].cells() * axes_[1].cells() * axes_[2].cells();
}

Box World::box() const {
  const auto& [x, y, z] = axes_;
  return {{x.edges.front(), y.edges.front(), z.edges.front()},
          {x.edges.back(), y.edges.back(), z.edges.back()}};
}

double World::coarsest_spacing() const {
  float farthest = 0;
  for (const WorldAxis& axis : axes_) farthest = std::max({farthest, -axis.low(), axis.high()});
  return std::ldexp(farthest, -23);
}

bool World::has_thin_voxels() const {
  for (std::size_t i = 0; i < 3; ++i) {
    if (thinnest_voxel(geometry_->grid[i], axes_[i].origin).floats < ample_floats) return true;
  }
  return false;
}

void check_resolution(const Grid& grid, const Findings& findings) {
  constexpr double fewest_floats = 32;
  constexpr double doubtful_floats = 200;
  for (std::size_t a = 0; a < 3; ++a) {
    const Axis& axis = grid[a];
    const double origin = origin_for(axis);
    const auto [bin, floats] = thinnest_voxel(axis, origin);
    if (finest_width(axis) < min_length) {
      findings.refuse(
          fmt::format("a voxel is {:.3g} cm thick along {}, under the limit of {:g} cm for single "
                      "precision; thicken it",
                      finest_width(axis), "xyz"[a], min_length));
    }
    if (floats >= doubtful_floats) continue;
    const std::string voxel = fmt::format(
        "the voxel at {0} = {1:.9g} cm is {2:.3g} cm thick and lies far from {0} = {3:.9g} cm, "
        "about which positions are kept in single precision",
        "xyz"[a], axis.edges[bin], axis.width(bin), origin);
    const char* cure = "thicken it, or bring the thin voxels closer together";
    if (floats < fewest_floats) findings.refuse(fmt::format("{}; {}", voxel, cure));
    findings.doubt(fmt::format("{}. That can change it by {:.1g}%; {}", voxel, 100 / floats, cure));
  }
}

}  // namespace clatter
