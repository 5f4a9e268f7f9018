#include "model/linac/tank_dose.hpp"

#include <numbers>

#include "support/constants.hpp"

namespace clatter {
namespace {

constexpr double softening_step = 0.2;
constexpr double depth_step = 0.05;  // cm

/// The integral of the normal distribution function, of width sigma, up to x.
double blurred_ramp(double x, double sigma) {
  const double t = x / sigma;
  if (std::abs(t) > 6) return std::max(x, 0.0);
  return x * std::erfc(-t / std::numbers::sqrt2) / 2 +
         sigma * std::exp(-t * t / 2) / std::sqrt(2 * std::numbers::pi);
}

}  // namespace

TankDose::TankDose(const PencilKernels& kernels, const Machine& machine, const BeamMode& mode)
    : kernels_(kernels), machine_(machine), mode_(mode) {
  for (int node = 0; node < 3; ++node)
    mixed_.push_back(kernels.mixed(mode.target.spectrum, 1 - node * softening_step));
  mixed_.push_back(kernels.mixed(mode.scatter.spectrum, 1));
  mixed_.push_back(kernels.mixed(mode.electrons.spectrum, 1));
  const Axis& depths = kernels.depths();
  for (std::size_t layer = 0; layers_.size() * depth_step < depths.to();) {
    const double depth = layers_.size() * depth_step;
    if (depth > depths.center(layer + 1) && layer + 2 < depths.bins()) ++layer;
    layers_.push_back(layer + (depth - depths.center(layer)) /
                                  (depths.center(layer + 1) - depths.center(layer)));
  }
  for (int mm = 0; mm < 400; ++mm) {
    const double softening = mode.softening.at((mm + 0.5) / 10);
    const double photons = mode.fluence.at((mm + 0.5) / 10) / softening;
    const double t = (1 - softening) / softening_step;
    radial_.push_back({static_cast<float>(photons * (t - 1) * (t - 2) / 2),
                       static_cast<float>(photons * t * (2 - t)),
                       static_cast<float>(photons * t * (t - 1) / 2)});
  }
}

TankDose::Cover TankDose::cover(const HeadSource& source, const TankPoint& point, std::size_t axis,
                                double detector_radius) const {
  const double distance = point.setup.ssd + point.at[2];
  const double jaw = machine_.jaw_distances[axis];
  const double half = point.setup.field[axis] / 2;
  const double spread = (distance - source.distance) / (jaw - source.distance);
  const double edge = half * jaw / machine_.source_axis_distance * spread;
  const double sigma = std::hypot(source.sigma[axis] * (spread - 1), detector_radius / 2, 1e-3);
  const auto lit_below = [&](double x) {
    return blurred_ramp(x + edge, sigma) - blurred_ramp(x - edge, sigma);
  };
  const Axis& cells = kernels_.lateral();
  const int side = static_cast<int>(cells.bins());
  Cover own;
  double low = point.at[axis] - cells.to();
  double before = lit_below(low);
  for (int i = 1 - side; i < side; ++i) {
    const double high = point.at[axis] + (i < 0 ? -cells.edges[-i] : cells.edges[i + 1]);
    const double after = lit_below(high);
    // A folded cell stands for two, one on each side.
    own.shares.push_back((after - before) / (high - low) / (i == 0 ? 1 : 2));
    const double lit = std::midpoint(std::clamp(low, -edge, edge), std::clamp(high, -edge, edge));
    own.places.push_back(lit * machine_.source_axis_distance / distance);
    const double slant = lit / (distance - source.distance);
    own.deeper.push_back(slant * (point.at[2] * slant / 2 + point.at[axis] - lit));
    low = high;
    before = after;
  }
  return own;
}

double TankDose::from_source(const HeadSource& source, std::span<const std::vector<float>> own,
                             const TankPoint& point, double detector_radius) const {
  const Cover x = cover(source, point, 0, detector_radius);
  const Cover y = cover(source, point, 1, detector_radius);

  const int side = static_cast<int>(kernels_.lateral().bins());
  double sum = 0;
  for (int j = 0; j < 2 * side - 1; ++j) {
    for (int i = 0; y.shares[j] > 1e-9 && i < 2 * side - 1; ++i) {
      if (x.shares[i] < 1e-9) continue;
      std::array<float, 3> weights{1};
      if (own.size() > 1) {
        const double radius = std::sqrt(x.places[i] * x.places[i] + y.places[j] * y.places[j]);
        weights = radial_[std::min(static_cast<std::size_t>(10 * radius), radial_.size() - 1)];
      }
      const double steps = std::clamp((point.at[2] + x.deeper[i] + y.deeper[j]) / depth_step, 0.0,
                                      layers_.size() - 1.001);
      const auto step = static_cast<std::size_t>(steps);
      const double place = layers_[step] + (steps - step) * (layers_[step + 1] - layers_[step]);
      const std::size_t layer =
          std::min<std::size_t>(std::max(place, 0.0), kernels_.depths().bins() - 2);
      const std::size_t cell =
          (layer * side + std::abs(j + 1 - side)) * side + std::abs(i + 1 - side);
      for (std::size_t node = 0; node < own.size(); ++node) {
        const float above = own[node][cell];
        sum += x.shares[i] * y.shares[j] * weights[node] *
               (above + (place - layer) * (own[node][cell + side * side] - above));
      }
    }
  }
  const double nearness = (machine_.source_axis_distance - source.distance) /
                          (point.setup.ssd + point.at[2] - source.distance);
  return source.share * nearness * nearness * sum;
}

double TankDose::at(const TankPoint& point, double detector_radius) const {
  const std::span<const std::vector<float>> all = mixed_;
  return gray_per_mev_per_gram * machine_.photons_per_mu(mode_, point.setup.field) *
         (from_source(mode_.target, all.first(3), point, detector_radius) +
          from_source(mode_.scatter, all.subspan(3, 1), point, detector_radius) +
          from_source(mode_.electrons, all.last(1), point, detector_radius));
}

}  // namespace clatter
