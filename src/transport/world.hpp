// The geometry as the kernels have it: the grid with a layer of cells for the surround, in single
// precision, about an origin that is the grid's nearest point to the deck's.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "physics/table_buffer.hpp"
#include "problem/geometry.hpp"

namespace clatter {

/// The most media for which a voxel takes one byte.
inline constexpr std::size_t narrow_palette_size = 256;

struct WorldAxis {
  std::vector<float> edges;  // the least coordinate that kernels put in each cell, and the end
  int first_voxel = 0;       // 1 where a cell of surround comes first
  int voxels = 0;
  float scale = 0;  // as in shared::GridAxis
  float offset = 0;

  [[nodiscard]] int cells() const { return static_cast<int>(edges.size()) - 1; }
};

class World {
 public:
  /// The geometry must outlive this.
  explicit World(const Geometry& geometry);

  [[nodiscard]] const std::array<WorldAxis, 3>& axes() const { return axes_; }
  [[nodiscard]] const std::vector<shared::PaletteEntry>& palette() const { return palette_; }
  [[nodiscard]] bool has_surround() const { return !padded_.empty(); }

  /// The palette indices of the cells along x.
  [[nodiscard]] const std::uint16_t* row(int y, int z) const {
    return cells().data() + (static_cast<std::size_t>(z) * axes_[1].cells() + y) * axes_[0].cells();
  }

  /// A point of the deck, about the origin.
  [[nodiscard]] Vector local(Vector point) const { return point - origin_; }
  [[nodiscard]] Box box() const;

  /// The cells as kernels read them: one byte each where the palette allows, else two.
  [[nodiscard]] std::vector<std::uint8_t> packed_cells() const;

  /// Adds the edges and the palette, and notes them and the features that they need in `setup`.
  void add_tables(TableBuffer& buffer, shared::Setup& setup) const;

 private:
  [[nodiscard]] const std::vector<std::uint16_t>& cells() const {
    return has_surround() ? padded_ : geometry_->voxels;
  }

  const Geometry* geometry_;
  Vector origin_{};
  std::array<WorldAxis, 3> axes_;
  std::vector<shared::PaletteEntry> palette_;
  std::vector<std::uint16_t> padded_;
};

inline shared::Point to_point(Vector v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

/// x, y or z of a struct that the kernels share.
template <class Axes>
auto& along(Axes& axes, std::size_t axis) {
  return axis == 0 ? axes.x : axis == 1 ? axes.y : axes.z;
}

}  // namespace clatter
