#include "transport/world.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clatter {

namespace {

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

WorldAxis world_axis(const Axis& grid, double origin, double low, double high) {
  const double negligible = 1e-5 * (grid.to() - grid.from());
  WorldAxis axis{.first_voxel = low < grid.from() - negligible ? 1 : 0,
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

shared::PaletteEntry palette_entry(std::uint32_t material, double density, int region) {
  return {static_cast<int>(material), static_cast<float>(density),
          static_cast<float>(1 / std::max(density, 1e-25)), region};
}

}  // namespace

World::World(const Geometry& geometry) : geometry_(&geometry) {
  const Box outer = geometry.surround ? geometry.surround->box : bounds(geometry.grid);
  std::size_t cell_total = 1;
  for (std::size_t i = 0; i < 3; ++i) {
    const Axis& grid = geometry.grid[i];
    origin_[i] = std::clamp(0.0, grid.from(), grid.to());
    axes_[i] = world_axis(grid, origin_[i], outer.from[i], outer.to[i]);
    cell_total *= axes_[i].cells();
  }
  if (cell_total > std::numeric_limits<std::int32_t>::max()) {
    throw SystemError("the grid with its surround has more than 2^31 voxels; use fewer");
  }
  for (const Medium& medium : geometry.palette) {
    palette_.push_back(
        palette_entry(medium.material, medium.density, static_cast<int>(medium.region)));
  }
  if (cell_total == geometry.voxels.size()) return;

  padded_.assign(cell_total, static_cast<std::uint16_t>(palette_.size()));
  palette_.push_back(palette_entry(geometry.surround->material, geometry.surround->density, -1));
  const auto& [x, y, z] = axes_;
  const std::uint16_t* from = geometry.voxels.data();
  for (int k = 0; k < z.voxels; ++k) {
    for (int j = 0; j < y.voxels; ++j, from += x.voxels) {
      const std::ptrdiff_t start = row(j + y.first_voxel, k + z.first_voxel) - padded_.data();
      std::copy_n(from, x.voxels, padded_.begin() + start + x.first_voxel);
    }
  }
}

Box World::box() const {
  const auto& [x, y, z] = axes_;
  return {{x.edges.front(), y.edges.front(), z.edges.front()},
          {x.edges.back(), y.edges.back(), z.edges.back()}};
}

std::vector<std::uint8_t> World::packed_cells() const {
  if (palette_.size() == 1) return {0};
  if (palette_.size() <= narrow_palette_size) return {cells().begin(), cells().end()};
  std::vector<std::uint8_t> bytes(2 * cells().size());
  std::memcpy(bytes.data(), cells().data(), bytes.size());
  return bytes;
}

void World::add_tables(TableBuffer& buffer, shared::Setup& setup) const {
  shared::GeometrySetup& grid = setup.geometry;
  for (std::size_t i = 0; i < 3; ++i) {
    const WorldAxis& axis = axes_[i];
    along(grid, i) = {.low = axis.edges.front(),
                      .high = axis.edges.back(),
                      .scale = axis.scale,
                      .offset = axis.offset,
                      .last_cell = static_cast<float>(axis.cells() - 1),
                      .cells = axis.cells(),
                      .edges = buffer.add_words(axis.edges)};
    if (axis.scale == 0) setup.features |= shared::FEATURE_UNEVEN_GRID;
  }
  grid.palette = buffer.add_records(palette_);
  grid.only_density = palette_[0].density;
  grid.only_inverse_density = palette_[0].inverse_density;
  grid.only_material = palette_[0].material;
  grid.only_region = palette_[0].region;
  if (palette_.size() > 1) setup.features |= shared::FEATURE_MANY_MEDIA;
  if (palette_.size() > narrow_palette_size) setup.features |= shared::FEATURE_WIDE_VOXELS;
  if (has_surround()) setup.features |= shared::FEATURE_SURROUND;
  if (geometry_->boundary == Boundary::periodic) setup.features |= shared::FEATURE_PERIODIC;
}

}  // namespace clatter
