#include "model/linac/tank_dose.hpp"

#include <numbers>

#include "model/linac/delivery.hpp"
#include "support/constants.hpp"

namespace clatter {
namespace {

constexpr double softening_step = 0.2;
constexpr double depth_step = 0.05;  // cm

// Kernels are made for these thicknesses of a wedge, which are spaced as squares, and are
// interpolated with the attenuation at this energy taken out.
constexpr int thickness_nodes = 12;
constexpr double thickest_wedge = 10;
constexpr double typical_energy = 3;

double thickness_at(int node) {
  return thickest_wedge * std::pow(node / (thickness_nodes - 1.0), 2);
}

/// Its energies are to be multiplied by the factor.
Spectrum behind(const Spectrum& spectrum, double factor, const Wedge* wedge, double thickness) {
  if (!wedge) return spectrum;
  Spectrum passed;
  constexpr int parts = 4;
  for (const SpectrumBin& bin : spectrum) {
    for (int part = 0; part < parts; ++part) {
      SpectrumBin& own = passed.emplace_back(bin);
      own.low = std::lerp(bin.low, bin.high, 1.0 * part / parts);
      own.high = std::lerp(bin.low, bin.high, (part + 1.0) / parts);
      own.weight *= std::exp(thickness * (wedge->attenuation(typical_energy) -
                                          wedge->attenuation(factor * (own.low + own.high) / 2))) /
                    parts;
    }
  }
  return passed;
}

/// The integral of the normal distribution function, of width sigma, up to x.
double blurred_ramp(double x, double sigma) {
  const double t = x / sigma;
  if (std::abs(t) > 6) return std::max(x, 0.0);
  return x * std::erfc(-t / std::numbers::sqrt2) / 2 +
         sigma * std::exp(-t * t / 2) / std::sqrt(2 * std::numbers::pi);
}

}  // namespace

TankDose::TankDose(const PencilKernels& kernels, const Machine& machine, const BeamMode& mode,
                   const Wedge* wedge)
    : kernels_(kernels), machine_(machine), mode_(mode), wedge_(wedge), mixed_(source_count(mode)) {
  for (int source = 0; source < source_count(mode); ++source) {
    for (int thickness = 0; thickness < (wedge ? thickness_nodes : 1); ++thickness) {
      auto& own = mixed_[source].emplace_back();
      for (int node = 0; node < (source == 0 ? 3 : 1); ++node) {
        const double factor = 1 - node * softening_step;
        own.push_back(kernels.mixed(
            behind(head_source(mode, source).spectrum, factor, wedge, thickness_at(thickness)),
            factor));
      }
    }
  }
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

double TankDose::from_source(int number, const TankPoint& point, double detector_radius,
                             const RadialCurve& thickness) const {
  const HeadSource& source = head_source(mode_, number);
  const Cover x = cover(source, point, 0, detector_radius);
  const Cover y = cover(source, point, 1, detector_radius);

  const int side = static_cast<int>(kernels_.lateral().bins());
  // Each column's two nodes of thickness, and their weights.
  std::vector<std::pair<int, std::array<double, 2>>> columns(x.places.size(), {0, {1, 0}});
  for (std::size_t i = 0; wedge_ && i < columns.size(); ++i) {
    const double own = std::clamp(thickness.at(x.places[i]), 0.0, 0.999 * thickest_wedge);
    const int node = static_cast<int>(std::sqrt(own / thickest_wedge) * (thickness_nodes - 1));
    const double share = (own - thickness_at(node)) / (thickness_at(node + 1) - thickness_at(node));
    const double passed = std::exp(-own * wedge_->attenuation(typical_energy));
    columns[i] = {node, {passed * (1 - share), passed * share}};
  }
  double sum = 0;
  for (int j = 0; j < 2 * side - 1; ++j) {
    for (int i = 0; y.shares[j] > 1e-9 && i < 2 * side - 1; ++i) {
      if (x.shares[i] < 1e-9) continue;
      std::array<float, 3> weights{1};
      if (number == 0) {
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
      const auto& [thinner, passed] = columns[i];
      for (int thicker = 0; thicker < (wedge_ ? 2 : 1); ++thicker) {
        const std::vector<std::vector<float>>& own = mixed_[number][thinner + thicker];
        for (std::size_t node = 0; node < own.size(); ++node) {
          const float above = own[node][cell];
          sum += x.shares[i] * y.shares[j] * passed[thicker] * weights[node] *
                 (above + (place - layer) * (own[node][cell + side * side] - above));
        }
      }
    }
  }
  const double nearness = (machine_.source_axis_distance - source.distance) /
                          (point.setup.ssd + point.at[2] - source.distance);
  return source.share * nearness * nearness * sum;
}

double TankDose::at(const TankPoint& point, double detector_radius,
                    const RadialCurve* thickness) const {
  static const RadialCurve none;
  double sum = 0;
  for (int source = 0; source < source_count(mode_); ++source)
    sum += from_source(source, point, detector_radius,
                       thickness ? *thickness
                       : wedge_  ? wedge_->thickness
                                 : none);
  return gray_per_mev_per_gram * machine_.photons_per_mu(mode_, point.setup.field) * sum;
}

}  // namespace clatter
