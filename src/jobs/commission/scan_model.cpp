#include "jobs/commission/scan_model.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {

std::vector<double> point_weights(const Scan& scan) {
  const std::size_t count = scan.doses.size();
  const double peak = std::ranges::max(scan.doses);
  std::vector<double> weights;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t from = i > 0 ? i - 1 : 0;
    const std::size_t to = std::min(i + 1, count - 1);
    const double slope = (scan.doses[to] - scan.doses[from]) /
                         std::max(scan.positions[to] - scan.positions[from], 0.01);
    weights.push_back(!is_curve(scan)              ? 1 / (0.002 * peak)
                      : scan.points[i].at[2] < 0.5 ? 0
                                                   : std::sqrt(std::min(1.0, 30.0 / count)) /
                                                         std::hypot(0.005 * peak, 0.05 * slope));
  }
  return weights;
}

std::vector<double> modelled(const TankDose& model, const Scan& scan,
                             const RadialCurve* thickness) {
  const std::vector<double> weights = point_weights(scan);
  std::vector<double> doses;
  double products = 0;
  double squares = 1e-300;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double dose =
        doses.emplace_back(model.at(scan.points[i], scan.detector_radius, thickness));
    products += weights[i] * weights[i] * dose * scan.doses[i];
    squares += weights[i] * weights[i] * dose * dose;
  }
  const RadialCurve open{{{0, 0}}};
  for (std::size_t i = 0; i < doses.size(); ++i)
    doses[i] *= scan.kind == Scan::Kind::wedge_factors ? 1 / model.at(scan.points[i], 0, &open)
                                                       : products / squares;
  return doses;
}

void add_residuals(const Scan& scan, const std::vector<double>& doses,
                   std::vector<double>& residuals) {
  const std::vector<double> weights = point_weights(scan);
  for (std::size_t i = 0; i < doses.size(); ++i)
    residuals.push_back((doses[i] - scan.doses[i]) * weights[i]);
}

}  // namespace clatter
