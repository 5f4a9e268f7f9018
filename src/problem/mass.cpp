#include "problem/mass.hpp"

#include <algorithm>

namespace clatter {
namespace {

/// The stretch of an axis that one voxel and one bin share.
struct Overlap {
  std::size_t voxel;
  std::size_t bin;
  double length;
};

std::vector<Overlap> overlaps(const Axis& voxels, const Axis& bins) {
  std::vector<Overlap> found;
  for (std::size_t voxel = 0, bin = 0; voxel < voxels.bins() && bin < bins.bins();) {
    const double voxel_end = voxels.edges[voxel + 1];
    const double bin_end = bins.edges[bin + 1];
    const double shared =
        std::min(voxel_end, bin_end) - std::max(voxels.edges[voxel], bins.edges[bin]);
    // Edges that differ only by rounding must not leave a sliver of mass in a bin outside the grid.
    if (shared > 1e-9 * std::min(voxels.width(voxel), bins.width(bin))) {
      found.push_back({voxel, bin, shared});
    }
    if (voxel_end <= bin_end) ++voxel;
    if (bin_end <= voxel_end) ++bin;
  }
  return found;
}

/// Integrates over each bin a quantity that is constant in each voxel.
template <class PerVolume>
std::vector<double> integrate_over_bins(const Grid& grid, const Grid& mesh, PerVolume per_volume) {
  std::vector<double> sums(cell_count(mesh));
  const std::vector<Overlap> along_x = overlaps(grid[0], mesh[0]);
  const std::vector<Overlap> along_y = overlaps(grid[1], mesh[1]);
  for (const Overlap& z : overlaps(grid[2], mesh[2])) {
    for (const Overlap& y : along_y) {
      const std::size_t voxel_row = (z.voxel * grid[1].bins() + y.voxel) * grid[0].bins();
      const std::size_t bin_row = (z.bin * mesh[1].bins() + y.bin) * mesh[0].bins();
      const double area = y.length * z.length;
      for (const Overlap& x : along_x) {
        sums[bin_row + x.bin] += area * x.length * per_volume(voxel_row + x.voxel);
      }
    }
  }
  return sums;
}

std::vector<double> palette_volumes(const Geometry& geometry) {
  const auto& [x, y, z] = geometry.grid;
  std::vector<double> volumes(geometry.palette.size());
  const std::uint16_t* row = geometry.voxels.data();
  for (std::size_t k = 0; k < z.bins(); ++k) {
    for (std::size_t j = 0; j < y.bins(); ++j, row += x.bins()) {
      const double area = y.width(j) * z.width(k);
      for (std::size_t start = 0, end = 0; start < x.bins(); start = end) {
        while (end < x.bins() && row[end] == row[start]) ++end;
        volumes[row[start]] += area * (x.edges[end] - x.edges[start]);
      }
    }
  }
  return volumes;
}

template <class PerVolume>
std::vector<double> integrate_over_regions(const Geometry& geometry, PerVolume per_volume) {
  const std::vector<double> volumes = palette_volumes(geometry);
  std::vector<double> sums(geometry.regions.size());
  for (std::size_t entry = 0; entry < volumes.size(); ++entry) {
    const Medium& medium = geometry.palette[entry];
    sums[medium.region] += volumes[entry] * per_volume(medium);
  }
  return sums;
}

}  // namespace

std::vector<double> region_masses(const Geometry& geometry) {
  return integrate_over_regions(geometry, [](const Medium& medium) { return medium.density; });
}

std::vector<double> region_volumes(const Geometry& geometry) {
  return integrate_over_regions(geometry, [](const Medium& /*medium*/) { return 1.0; });
}

std::vector<double> mesh_masses(const Geometry& geometry, const Grid& mesh) {
  return integrate_over_bins(geometry.grid, mesh, [&](std::size_t voxel) {
    return geometry.palette[geometry.voxels[voxel]].density;
  });
}

std::vector<double> mesh_volumes(const Geometry& geometry, const Grid& mesh) {
  Grid whole;
  for (std::size_t a = 0; a < 3; ++a) whole[a] = {{geometry.grid[a].from(), geometry.grid[a].to()}};
  return integrate_over_bins(whole, mesh, [](std::size_t /*voxel*/) { return 1.0; });
}

}  // namespace clatter
