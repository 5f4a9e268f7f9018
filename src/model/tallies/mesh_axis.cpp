#include "model/tallies/mesh_axis.hpp"

#include <fmt/format.h>

#include "model/geometry/mass.hpp"

namespace clatter {

MeshAxis::MeshAxis(const World& world, std::size_t axis, const Axis& bins)
    : world_(world), axis_(axis), bins_(bins) {
  const Axis& grid = world.geometry().grid[axis];
  const WorldAxis& cells = world.axes()[axis];
  // An edge that is a voxel's face but for rounding becomes that face.
  const double rounding = std::min(1e-6 * (grid.to() - grid.from()), 1e-3 * finest_width(bins));
  for (const double edge : bins.edges) {
    const std::size_t voxel = nearest_bin(grid, edge);
    const std::size_t face = edge < grid.center(voxel) ? voxel : voxel + 1;
    const bool on_face =
        std::abs(edge - grid.edges[face]) < std::min(1e-4 * grid.width(voxel), rounding);
    edges_.push_back(on_face ? cells.edges[cells.first_voxel + face] : edge - cells.origin);
    if (edges_.size() > 1) edges_.back() = std::max(edges_.back(), edges_[edges_.size() - 2]);
  }
}

std::vector<float> MeshAxis::edges_within_grid(Estimator estimator) const {
  const WorldAxis& cells = world_.axes()[axis_];
  float top = cells.high();
  if (estimator == Estimator::track && top == cells.edges.back()) {
    top = std::fma(std::abs(top), -0x1p-23F, top) - 1e-30F;  // where kernels let a photon in
  }
  std::vector<float> clipped = edges_;
  for (float& edge : clipped) edge = std::clamp(edge, cells.low(), top);
  return clipped;
}

std::vector<double> MeshAxis::stretches(Estimator estimator) const {
  const std::vector<float> edges = edges_within_grid(estimator);
  std::vector<double> ratios = lengths_within(world_.geometry().grid[axis_], bins_);
  for (std::size_t bin = 0; bin < ratios.size(); ++bin) {
    const double ratio = (double{edges[bin + 1]} - edges[bin]) / ratios[bin];
    ratios[bin] = ratios[bin] > 0 && std::abs(ratio - 1) > 1e-3 ? ratio : 1;
  }
  return ratios;
}

void MeshAxis::check(const Findings& findings) const {
  const std::vector<double> lengths = lengths_within(world_.geometry().grid[axis_], bins_);
  const double origin = world_.axes()[axis_].origin;
  double worst = 0;
  std::size_t worst_bin = 0;
  for (std::size_t bin = 0; bin < lengths.size(); ++bin) {
    if (lengths[bin] < bins_.width(bin) / 2) continue;
    const auto distance = static_cast<float>(std::abs(bins_.center(bin) - origin));
    const double share = (std::nextafter(distance, HUGE_VALF) - distance) / lengths[bin];
    if (share > worst) std::tie(worst, worst_bin) = std::pair(share, bin);
  }
  if (worst < 0.02) return;
  const std::string text =
      fmt::format("the bin at {:.9g} cm is only {:.2g} steps of single precision wide",
                  bins_.edges[worst_bin], 1 / worst);
  const char* cure = "widen the bins, or move the origin close to them";
  if (worst > 0.3) findings.refuse(fmt::format("{}; {}", text, cure));
  findings.doubt(
      fmt::format("{}, so its edges move by up to {:.0f}% of it; {}", text, 50 * worst, cure));
}

}  // namespace clatter
