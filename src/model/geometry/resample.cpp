#include "model/geometry/resample.hpp"

#include <bit>
#include <numeric>
#include <span>

#include "model/geometry/mass.hpp"
#include "model/limits.hpp"
#include "support/parallel.hpp"

namespace clatter {
namespace {

Grid grid_around(const Grid& old, Vector voxel) {
  std::array<double, 3> counts{};
  for (std::size_t a = 0; a < 3; ++a) {
    counts[a] = std::max(1.0, std::ceil((old[a].to() - old[a].from()) / voxel[a] - 1e-4));
  }
  require_grid_size(counts);
  Grid grid;
  for (std::size_t a = 0; a < 3; ++a) {
    const double spare = std::max(0.0, counts[a] * voxel[a] - (old[a].to() - old[a].from())) / 2;
    grid[a] = uniform_axis(old[a].from() - spare, old[a].to() + spare,
                           static_cast<std::size_t>(counts[a]));
  }
  return grid;
}

class Blender {
 public:
  Blender(const Geometry& old, const Grid& grid, Blend blend)
      : old_(old),
        grid_(grid),
        blend_(blend),
        shared_{overlaps(old.grid[0], grid[0]), overlaps(old.grid[1], grid[1]),
                overlaps(old.grid[2], grid[2])},
        by_density_(old.palette.size()) {
    std::iota(by_density_.begin(), by_density_.end(), 0);
    std::ranges::stable_sort(by_density_, {},
                             [&](std::uint16_t entry) { return density_of(entry); });
  }

  /// The entry of the old palette that the new voxel takes after, and its density. `parts` is room
  /// to work in.
  std::pair<std::uint16_t, double> voxel(
      std::size_t i, std::size_t j, std::size_t k,
      std::vector<std::pair<std::uint16_t, double>>& parts) const {
    parts.clear();
    double mass = 0;
    for (const Overlap& z : in_bin(2, k)) {
      for (const Overlap& y : in_bin(1, j)) {
        const std::size_t row = (z.voxel * old_.grid[1].bins() + y.voxel) * old_.grid[0].bins();
        for (const Overlap& x : in_bin(0, i)) {
          const std::uint16_t entry = old_.voxels[row + x.voxel];
          const double part = density_of(entry) * x.length * y.length * z.length;
          mass += part;
          if (blend_ == Blend::heaviest) add_part(parts, entry, part);
        }
      }
    }
    const double density = mass / (grid_[0].width(i) * grid_[1].width(j) * grid_[2].width(k));
    if (blend_ == Blend::by_density) return {nearest_in_density(density), density};
    return {std::ranges::max(parts, {}, [](const auto& part) { return part.second; }).first,
            density};
  }

 private:
  [[nodiscard]] double density_of(std::uint16_t entry) const { return old_.palette[entry].density; }

  [[nodiscard]] std::span<const Overlap> in_bin(std::size_t axis, std::size_t bin) const {
    return std::ranges::equal_range(shared_[axis], bin, {}, &Overlap::bin);
  }

  void add_part(std::vector<std::pair<std::uint16_t, double>>& parts, std::uint16_t entry,
                double mass) const {
    const Medium& medium = old_.palette[entry];
    for (auto& [other, sum] : parts) {
      const Medium& known = old_.palette[other];
      if (known.material != medium.material || known.region != medium.region) continue;
      sum += mass;
      return;
    }
    parts.emplace_back(entry, mass);
  }

  [[nodiscard]] std::uint16_t nearest_in_density(double density) const {
    const auto above = std::ranges::lower_bound(
        by_density_, density, {}, [&](std::uint16_t entry) { return density_of(entry); });
    if (above == by_density_.end()) return by_density_.back();
    // Vacuum cannot take a mass.
    if (above == by_density_.begin() || density_of(above[-1]) == 0) return *above;
    return density_of(*above) - density < density - density_of(above[-1]) ? *above : above[-1];
  }

  const Geometry& old_;
  const Grid& grid_;
  Blend blend_;
  std::array<std::vector<Overlap>, 3> shared_;
  std::vector<std::uint16_t> by_density_;
};

/// To 11 bits, which keeps the palette small enough for a cache.
float rounded_density(double density) {
  int exponent = 0;
  const double mantissa = std::frexp(density, &exponent);
  return static_cast<float>(std::ldexp(std::nearbyint(std::ldexp(mantissa, 11)), exponent - 11));
}

}  // namespace

Canvas resampled(const Canvas& phantom, Vector voxel, Blend blend) {
  const Geometry& old = phantom.so_far();
  const Grid grid = grid_around(old.grid, voxel);
  const Blender blender(old, grid, blend);

  // A key is an old entry, under the bits of a new density; those are 0 where the old one stays.
  LargeVector<std::uint64_t> keys(cell_count(grid));
  parallel_ranges(grid[1].bins() * grid[2].bins(), 64, [&](std::size_t begin, std::size_t end) {
    std::vector<std::pair<std::uint16_t, double>> parts;
    for (std::size_t row = begin; row < end; ++row) {
      for (std::size_t i = 0; i < grid[0].bins(); ++i) {
        const auto [entry, density] =
            blender.voxel(i, row % grid[1].bins(), row / grid[1].bins(), parts);
        const bool stays = std::abs(density - old.palette[entry].density) <= 1e-6 * density;
        const std::uint64_t bits =
            stays ? 0 : std::bit_cast<std::uint32_t>(rounded_density(density));
        keys[row * grid[0].bins() + i] = bits << 16 | entry;
      }
    }
  });

  Canvas canvas(grid, old.orientation);
  canvas.set_scan(old.scan, phantom.slices());
  for (const std::string& region : old.regions) canvas.region(region);
  if (!old.tissue_classes.empty()) canvas.mark_tissue_classes();
  canvas.paint_each([&](std::size_t number) { return keys[number]; },
                    [&](std::uint64_t key) {
                      Medium medium = old.palette[key & 0xFFFF];
                      const auto bits = static_cast<std::uint32_t>(key >> 16);
                      if (bits != 0) medium.density = std::bit_cast<float>(bits);
                      return medium;
                    });
  return canvas;
}

}  // namespace clatter
