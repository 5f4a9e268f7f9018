#include "compile/geometry/voxel_world.hpp"
#include "compile/plan_builder.hpp"

namespace clatter {
namespace {

shared::PaletteEntry palette_entry(std::uint32_t material, double density, int region) {
  return {static_cast<int>(material), static_cast<float>(density),
          static_cast<float>(1 / std::max(density, 1e-25)), region};
}

}  // namespace

VoxelWorld::VoxelWorld(const Geometry& geometry, const Box& outer) : World(geometry, outer) {
  for (const Medium& medium : geometry.palette) {
    palette_.push_back(
        palette_entry(medium.material, medium.density, static_cast<int>(medium.region)));
  }
  if (!has_surround()) return;

  padded_.assign(cells(), static_cast<std::uint16_t>(palette_.size()));
  palette_.push_back(palette_entry(geometry.surround->material, geometry.surround->density, -1));
  const auto& [x, y, z] = axes();
  const std::uint16_t* from = geometry.voxels.data();
  for (int k = 0; k < z.voxels; ++k) {
    for (int j = 0; j < y.voxels; ++j, from += x.voxels) {
      const std::ptrdiff_t start = row(j + y.first_voxel, k + z.first_voxel) - padded_.data();
      std::copy_n(from, x.voxels, padded_.begin() + start + x.first_voxel);
    }
  }
}

void VoxelWorld::add_tables(TableBuffer& buffer, shared::Setup& setup) const {
  shared::GeometrySetup& grid = setup.geometry;
  shared::Features& features = setup.features;
  for (std::size_t i = 0; i < 3; ++i) {
    const WorldAxis& axis = axes()[i];
    along(grid, i) = {.low = axis.edges.front(),
                      .high = axis.edges.back(),
                      .scale = axis.scale,
                      .offset = axis.offset,
                      .last_cell = static_cast<float>(axis.cells() - 1),
                      .cells = axis.cells(),
                      .edges = buffer.add_words(axis.edges)};
    features.uneven_grid |= axis.scale == 0;
  }
  grid.palette = buffer.add_records(palette_);
  grid.only_density = palette_[0].density;
  grid.only_inverse_density = palette_[0].inverse_density;
  grid.only_material = palette_[0].material;
  grid.only_region = palette_[0].region;
  features.many_media = palette_.size() > 1;
  features.wide_voxels = palette_.size() > narrow_palette_size;
  features.surround = has_surround();
  features.periodic = geometry().boundary == Boundary::periodic;
}

}  // namespace clatter
