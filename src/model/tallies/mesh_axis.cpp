#include "model/tallies/mesh_axis.hpp"

#include <fmt/core.h>

#include "model/geometry/mass.hpp"

namespace clatter {
namespace {

/// The first and the last of the bins between these edges that each cell overlaps. -1 is below them
/// all.
std::vector<shared::MeshSpan> spans_of_cells(const WorldAxis& axis,
                                             const std::vector<float>& edges) {
  std::vector<shared::MeshSpan> spans;
  for (int cell = 0; cell < axis.cells(); ++cell) {
    const int first = std::ranges::upper_bound(edges, axis.edges[cell]) - edges.begin() - 1;
    const int last = std::ranges::lower_bound(edges, axis.edges[cell + 1]) - edges.begin() - 1;
    spans.push_back({first, last, first < last ? edges[first + 1] : HUGE_VALF});
  }
  return spans;
}

}  // namespace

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

shared::MeshAxis MeshAxis::pack_deposits(TableBuffer& tables, int& most_cuts) const {
  const WorldAxis& cells = world_.axes()[axis_];
  const std::vector<shared::MeshSpan> spans = spans_of_cells(cells, edges_);
  for (int cell = cells.first_voxel; cell < cells.first_voxel + cells.voxels; ++cell) {
    most_cuts = std::max(most_cuts, spans[cell].last - spans[cell].first);
  }
  return {tables.add_records(spans), tables.add_words(edges_), static_cast<int>(bins_.bins())};
}

shared::TrackAxis MeshAxis::pack_tracks(TableBuffer& tables, int stride, Slices kind) const {
  const WorldAxis& cells = world_.axes()[axis_];
  const std::vector<float> edges = edges_within_grid(Estimator::track);
  if (edges.front() == edges.back()) return {1, 0};
  const bool to_face = edges_.back() >= cells.edges.back() && cells.high() == cells.edges.back();
  const shared::TrackSlices by_bin = pack_slices(tables, stride, Slices::by_bin);
  return {edges.front(), edges.back(),
          to_face ? std::nextafter(cells.high(), HUGE_VALF) : edges.back(), by_bin,
          kind == Slices::by_bin ? by_bin : pack_slices(tables, stride, kind)};
}

shared::TrackSlices MeshAxis::pack_slices(TableBuffer& tables, int stride, Slices kind) const {
  const WorldAxis& cells = world_.axes()[axis_];
  const std::vector<float> edges = edges_within_grid(Estimator::track);
  std::vector<float> planes = edges;
  if (kind == Slices::by_bin_and_voxel) {
    std::ranges::copy_if(cells.edges, std::back_inserter(planes),
                         [&](float face) { return face > edges.front() && face < edges.back(); });
  }
  std::ranges::sort(planes);
  planes.erase(std::unique(planes.begin(), planes.end()), planes.end());

  int voxel_stride = 1;
  for (std::size_t faster = 0; faster < axis_; ++faster)
    voxel_stride *= world_.axes()[faster].cells();
  const auto holding = [](const std::vector<float>& list, float at) -> int {
    return std::ranges::upper_bound(list, at) - list.begin() - 1;
  };
  const shared::TrackSlice beyond{0, 0, 0, -1};
  std::vector slices{beyond};
  for (std::size_t i = 0; i + 1 < planes.size(); ++i) {
    slices.push_back({planes[i], planes[i + 1], holding(cells.edges, planes[i]) * voxel_stride,
                      holding(edges, planes[i]) * stride});
  }
  slices.push_back(beyond);

  const int count = static_cast<int>(planes.size()) - 1;
  planes.insert(planes.begin(), -HUGE_VALF);
  std::vector<shared::MeshSpan> spans = spans_of_cells(cells, planes);
  for (shared::MeshSpan& span : spans) {
    span = {std::clamp(span.first, 1, count), std::clamp(span.last, 1, count)};
  }
  return {tables.add_records(slices), tables.add_words(planes), tables.add_records(spans)};
}

}  // namespace clatter
