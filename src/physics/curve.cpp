#include "physics/curve.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {

double Curve::operator()(double at) const {
  const std::size_t above = std::ranges::upper_bound(x, at) - x.begin();
  if (above == 0) return 0;
  if (above == x.size()) return y.back();
  const std::size_t below = above - 1;
  return y[below] + (y[above] - y[below]) * (at - x[below]) / (x[above] - x[below]);
}

Curve along_power_laws(const Curve& sparse, double tolerance) {
  constexpr double most_pieces = 100;  // reached only in the steep feet of thresholds
  Curve dense;
  for (std::size_t i = 0; i < sparse.x.size(); ++i) {
    double x = sparse.x[i];
    double y = sparse.y[i];
    dense.x.push_back(x);
    dense.y.push_back(y);
    if (i + 1 == sparse.x.size() || x * y * sparse.y[i + 1] == 0) continue;

    // A chord across a width w in log x misses x^s by w^2 s (s - 1) / 8.
    const double run = std::log(sparse.x[i + 1] / x);
    const double rise = std::log(sparse.y[i + 1] / y);
    const double needed = std::sqrt(std::abs(rise * (rise - run)) / (8 * tolerance));
    const int pieces = run > 0 ? static_cast<int>(std::ceil(std::min(needed, most_pieces))) : 1;
    if (pieces < 2) continue;
    const double x_factor = std::exp(run / pieces);
    const double y_factor = std::exp(rise / pieces);
    for (int piece = 1; piece < pieces; ++piece) {
      dense.x.push_back(x *= x_factor);
      dense.y.push_back(y *= y_factor);
    }
  }
  return dense;
}

Cubic::Cubic(std::span<const double> grid, double at) {
  const std::size_t above = std::ranges::upper_bound(grid, at) - grid.begin();
  first_ = std::clamp<std::size_t>(above, 2, grid.size() - 2) - 2;
  const std::span<const double> nodes = grid.subspan(first_, 4);
  for (std::size_t i = 0; i < 4; ++i) {
    double scale = 1;
    for (std::size_t j = 0; j < 4; ++j) {
      if (j == i) continue;
      weights_[i] *= at - nodes[j];
      scale *= nodes[i] - nodes[j];
    }
    weights_[i] /= scale;
  }
}

std::vector<double> log_spaced(double first, double last, std::size_t count) {
  std::vector<double> values(count, last);
  for (std::size_t i = 0; i + 1 < count; ++i) {
    values[i] = first * std::pow(last / first, static_cast<double>(i) / (count - 1));
  }
  return values;
}

}  // namespace clatter
