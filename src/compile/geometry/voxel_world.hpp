// The world with what its cells hold: the grid's voxels, and a layer of cells for the surround.
#pragma once

#include "model/geometry/world.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

/// The most media for which a voxel takes one byte.
inline constexpr std::size_t narrow_palette_size = 256;

class VoxelWorld : public World {
 public:
  VoxelWorld(const Geometry& geometry, const Box& outer);

  [[nodiscard]] const std::vector<shared::PaletteEntry>& palette() const { return palette_; }

  /// Each cell's index into the palette.
  [[nodiscard]] const LargeVector<std::uint16_t>& media() const {
    return has_surround() ? padded_ : geometry().voxels;
  }

  /// Those of the cells along x.
  [[nodiscard]] const std::uint16_t* row(int y, int z) const {
    return media().data() +
           (static_cast<std::size_t>(z) * axes()[1].cells() + y) * axes()[0].cells();
  }

  /// Adds the edges and the palette, and notes them and the features that they need in `setup`.
  void add_tables(TableBuffer& buffer, shared::Setup& setup) const;

 private:
  std::vector<shared::PaletteEntry> palette_;
  LargeVector<std::uint16_t> padded_;
};

}  // namespace clatter
