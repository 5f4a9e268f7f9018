#include "compile/beam_map.hpp"

#include "compile/geometry/zone_partition.hpp"
#include "physics/materials.hpp"
#include "physics/photons/attenuation.hpp"

namespace clatter {
namespace {

Grid coarse_grid(const Box& box) {
  constexpr double most_cells = 48;
  const Vector size = box.to - box.from;
  const double side = std::ranges::max(size) / most_cells;
  Grid grid;
  for (std::size_t a = 0; a < 3; ++a) {
    grid[a] =
        uniform_axis(box.from[a], box.to[a], std::max<std::size_t>(1, std::lround(size[a] / side)));
  }
  return grid;
}

class RayTracer {
 public:
  RayTracer(const Geometry& geometry, const Grid& grid)
      : grid_(grid),
        box_(bounds(grid)),
        densities_(mesh_masses(geometry, grid)),
        fluence_(densities_.size()) {
    const double volume = grid[0].width(0) * grid[1].width(0) * grid[2].width(0);
    for (double& density : densities_) density /= volume;
    for (std::size_t a = 0; a < 3; ++a) per_cm_[a] = 1 / grid[a].width(0);
  }

  /// `attenuation` is in cm2/g, and `phase` places the first sample.
  void trace(Vector start, Vector along, double energy, double attenuation, double phase) {
    const auto [enters, leaves] = passage_through(box_, start, along);
    double per_cm = 0;
    for (std::size_t a = 0; a < 3; ++a) per_cm = std::max(per_cm, std::abs(along[a]) * per_cm_[a]);
    const double step = 1 / per_cm;
    for (int sample = 0; enters + (sample + phase) * step < leaves; ++sample) {
      const Vector at = start + (enters + (sample + phase) * step) * along - box_.from;
      std::size_t cell = 0;
      for (std::size_t a = 3; a-- > 0;) {
        const std::size_t bins = grid_[a].bins();
        cell = cell * bins + std::min<std::size_t>(std::max(0.0, at[a] * per_cm_[a]), bins - 1);
      }
      fluence_[cell] += energy * step;
      const double paths = attenuation * densities_[cell] * step;
      energy /= 1 + paths * (1 + paths / 2);
    }
  }

  [[nodiscard]] double dose(std::size_t cell) const {
    return densities_[cell] < gas_density ? 0 : fluence_[cell];
  }

 private:
  const Grid& grid_;
  Box box_;
  Vector per_cm_{};
  LargeVector<double> densities_;
  std::vector<double> fluence_;
};

void trace_source(const Source& source, RayTracer& tracer) {
  constexpr double all_rays = 30'000;
  const auto count = static_cast<std::size_t>(std::ceil(all_rays * source.weight));
  const std::vector<Emitter> turned = poses(source, std::clamp<std::size_t>(count / 50, 1, 360));
  const double energy = mean_energy(source.spectrum);
  // Less than all of it, since much of what is scattered stays in the beam.
  const double attenuation = 0.7 * mass_attenuation(*builtin_material("water"), energy).total();
  for (std::size_t ray = 0; ray < count; ++ray) {
    // Multiples of these irrational numbers fill a cube evenly.
    const auto spread = [&](double step) { return std::fmod(0.5 + step * ray, 1.0); };
    const Rays rays = *rays_of(turned[ray * turned.size() / count]);
    const double a = 2 * spread(0.8191725134) - 1;
    const double b = 2 * spread(0.6710436067) - 1;
    if (rays.shape == FieldShape::disc && a * a + b * b > 1) continue;
    tracer.trace(rays.start_at(a, b), normalized(rays.aim_at(a, b)), energy * source.weight / count,
                 attenuation, spread(0.5497004779));
  }
}

}  // namespace

BeamMap map_beams(const Problem& problem, const Box& wanted) {
  BeamMap map{coarse_grid(bounds(problem.geometry->grid))};
  RayTracer tracer(*problem.geometry, map.grid);
  for (const Source& source : problem.sources) trace_source(source, tracer);

  const auto index = [&](const std::array<int, 3>& at) {
    return (at[2] * map.grid[1].bins() + at[1]) * map.grid[0].bins() + at[0];
  };
  BlockRange within;
  for (std::size_t a = 0; a < 3; ++a) {
    within.from[a] = static_cast<int>(nearest_bin(map.grid[a], wanted.from[a]));
    within.to[a] = static_cast<int>(nearest_bin(map.grid[a], wanted.to[a])) + 1;
  }
  // Electrons carry dose into the next cell.
  map.shares.resize(cell_count(map.grid));
  for_each_block(within, [&](const std::array<int, 3>& at) {
    const double dose = tracer.dose(index(at));
    if (dose == 0) return;
    BlockRange around;
    for (std::size_t a = 0; a < 3; ++a) {
      around.from[a] = std::max(at[a] - 1, 0);
      around.to[a] = std::min<int>(at[a] + 2, map.grid[a].bins());
    }
    for_each_block(around, [&](const std::array<int, 3>& near) {
      map.shares[index(near)] = std::max(map.shares[index(near)], dose);
    });
  });
  const double peak = std::ranges::max(map.shares);
  for (double& share : map.shares) share = peak > 0 ? share / peak : 1;
  return map;
}

}  // namespace clatter
