// Tabulated functions of one variable.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace clatter {

/// Straight lines between points. An absorption edge is two points with one x.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;

  /// At an edge it gives the value above. Zero below the first point, constant after the last.
  double operator()(double at) const;
};

/// Adds points until straight lines follow, within a relative tolerance, the power laws that join
/// the given ones. Looking a value up then needs no logarithm.
Curve along_power_laws(const Curve& sparse, double tolerance);

/// The cubic through the four points of a rising grid that lie around a place.
class Cubic {
 public:
  Cubic(std::span<const double> grid, double at);

  /// Interpolates values that lie on the grid, or one column of a table whose rows do.
  [[nodiscard]] double operator()(std::span<const double> values, std::size_t column = 0,
                                  std::size_t columns = 1) const {
    double sum = 0;
    for (std::size_t i = 0; i < 4; ++i)
      sum += weights_[i] * values[(first_ + i) * columns + column];
    return sum;
  }

 private:
  std::size_t first_;
  std::array<double, 4> weights_{1, 1, 1, 1};
};

/// `count` values in geometric progression, both ends included.
std::vector<double> log_spaced(double first, double last, std::size_t count);

}  // namespace clatter
