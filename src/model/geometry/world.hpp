// The geometry's axes as the kernels have them: with a cell more at each end for a surround, in
// single precision, about an origin of their own.
#pragma once

#include <array>
#include <vector>

#include "model/geometry/geometry.hpp"
#include "support/findings.hpp"

namespace clatter {

struct WorldAxis {
  double origin = 0;
  std::vector<float> edges;  // the least coordinate that kernels put in each cell, and the end
  int first_voxel = 0;       // 1 where a cell of surround comes first
  int voxels = 0;
  float scale = 0;  // cell = x * scale + offset on an even axis; 0 on an uneven one
  float offset = 0;

  [[nodiscard]] int cells() const { return static_cast<int>(edges.size()) - 1; }

  /// The faces of the grid.
  [[nodiscard]] float low() const { return edges[first_voxel]; }
  [[nodiscard]] float high() const { return edges[first_voxel + voxels]; }
};

class World {
 public:
  /// `outer` holds the grid and its surround. The geometry must outlive this.
  World(const Geometry& geometry, const Box& outer);

  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  [[nodiscard]] const Box& outer() const { return outer_; }
  [[nodiscard]] const std::array<WorldAxis, 3>& axes() const { return axes_; }
  [[nodiscard]] std::size_t cells() const;
  [[nodiscard]] bool has_surround() const { return cells() > geometry_->voxels.size(); }

  /// A point of the deck, about the origin.
  [[nodiscard]] Vector local(Vector point) const {
    return point - Vector{axes_[0].origin, axes_[1].origin, axes_[2].origin};
  }

  /// The outer box, about the origin.
  [[nodiscard]] Box box() const;

  /// The widest spacing of floats within the grid, in cm.
  [[nodiscard]] double coarsest_spacing() const;

  /// Whether some voxel is so few floats thick that one more or less matters.
  [[nodiscard]] bool has_thin_voxels() const;

 private:
  const Geometry* geometry_;
  Box outer_;
  std::array<WorldAxis, 3> axes_;
};

/// Refuses voxels that single precision cannot hold, and doubts those that it distorts.
void check_resolution(const Grid& grid, const Findings& findings);

}  // namespace clatter
