// Turns distributions into the tables from which kernels sample them.
#pragma once

#include <functional>
#include <vector>

#include "physics/device_records.hpp"

namespace clatter {

/// A density, linear between its values at rising points. It need not be normalised.
class Density {
 public:
  Density(std::vector<double> points, std::vector<double> values);
  Density(const std::vector<double>& points, const std::function<double(double)>& density);

  [[nodiscard]] double total() const { return integrals_.back(); }
  /// From the first point up to x.
  [[nodiscard]] double integral(double x) const;
  [[nodiscard]] double quantile(double probability) const;

 private:
  std::vector<double> points_;
  std::vector<double> values_;
  std::vector<double> integrals_;
};

/// Points from 0 to `end`, evenly spaced below `knee` and logarithmically above it.
std::vector<double> stretched_points(double knee, double end, int count);

/// The rising probabilities at which quantile_pieces needs a quantile function.
const std::vector<double>& quantile_probabilities();

/// From the quantiles at those probabilities.
std::vector<shared::QuantilePiece> quantile_pieces(const std::vector<double>& quantiles);
std::vector<shared::QuantilePiece> quantile_pieces(const Density& density);

/// The mean of what kernels sample from one quantile function.
double sampled_mean(const std::vector<shared::QuantilePiece>& pieces);

/// Walker's alias table, built by Vose's method. The weights need not be normalised.
std::vector<shared::AliasColumn> alias_columns(const std::vector<double>& weights);

}  // namespace clatter
