#include "physics/sampling_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "physics/octave_grid.hpp"

namespace clatter {

namespace {

/// The probability of a tail, from 2^-21 to 1/2. The last bin holds 1/2 alone.
OctaveGrid tail_grid(int bits) { return {bits, std::ldexp(0.5, -shared::QUANTILE_OCTAVES), 0.5}; }

std::vector<double> values_at(std::vector<double> points,
                              const std::function<double(double)>& function) {
  for (double& point : points) point = function(point);
  return points;
}

}  // namespace

Density::Density(const std::vector<double>& points, const std::function<double(double)>& density)
    : Density(points, values_at(points, density)) {}

Density::Density(std::vector<double> points, std::vector<double> values)
    : points_(std::move(points)), values_(std::move(values)), integrals_(points_.size()) {
  for (std::size_t i = 1; i < points_.size(); ++i) {
    integrals_[i] =
        integrals_[i - 1] + (values_[i - 1] + values_[i]) / 2 * (points_[i] - points_[i - 1]);
  }
}

double Density::integral(double x) const {
  if (x >= points_.back()) return total();
  if (x <= points_.front()) return 0;
  const std::size_t i = std::ranges::upper_bound(points_, x) - points_.begin() - 1;
  const double into = x - points_[i];
  const double slope = (values_[i + 1] - values_[i]) / (points_[i + 1] - points_[i]);
  return integrals_[i] + into * (values_[i] + slope * into / 2);
}

double Density::quantile(double probability) const {
  const double wanted = probability * total();
  if (wanted >= total()) return points_.back();
  const std::size_t i = std::ranges::upper_bound(integrals_, wanted) - integrals_.begin() - 1;
  const double area = wanted - integrals_[i];
  if (area <= 0) return points_[i];
  const double slope = (values_[i + 1] - values_[i]) / (points_[i + 1] - points_[i]);
  const double at_end = std::sqrt(std::max(0.0, values_[i] * values_[i] + 2 * slope * area));
  return points_[i] + 2 * area / (values_[i] + at_end);
}

std::vector<double> stretched_points(double knee, double end, int count) {
  std::vector<double> points(count, end);
  const double span = std::log1p(end / knee);
  for (int i = 0; i + 1 < count; ++i) points[i] = knee * std::expm1(span * i / (count - 1));
  return points;
}

const std::vector<double>& quantile_probabilities() {
  static const std::vector<double> probabilities = [] {
    const OctaveGrid ends_and_middles = tail_grid(shared::QUANTILE_GRID_BITS + 1);
    std::vector<double> rising;
    for (int i = 0; i < ends_and_middles.bins(); ++i) rising.push_back(ends_and_middles.node(i));
    for (int i = ends_and_middles.bins() - 2; i >= 0; --i) rising.push_back(1 - rising[i]);
    return rising;
  }();
  return probabilities;
}

std::vector<shared::QuantilePiece> quantile_pieces(const std::vector<double>& quantiles) {
  std::vector<shared::QuantilePiece> pieces;
  for (const bool upper : {false, true}) {
    const auto from_tail = [&](std::size_t i) {
      return quantiles[upper ? quantiles.size() - 1 - i : i];
    };
    for (std::size_t bin = 0; bin + 1 < shared::QUANTILE_HALF; ++bin) {
      const double start = from_tail(2 * bin);
      const double rise = from_tail(2 * bin + 2) - start;
      // Bounding the bend keeps the piece monotonic across a kink.
      const double bend = std::clamp(2 * rise - 4 * (from_tail(2 * bin + 1) - start),
                                     -std::abs(rise), std::abs(rise));
      pieces.push_back(
          {static_cast<float>(start), static_cast<float>(rise - bend), static_cast<float>(bend)});
    }
    pieces.push_back({static_cast<float>(quantiles[quantiles.size() / 2])});
  }
  return pieces;
}

std::vector<shared::QuantilePiece> quantile_pieces(const Density& density) {
  return quantile_pieces(
      values_at(quantile_probabilities(), [&](double p) { return density.quantile(p); }));
}

double sampled_mean(const std::vector<shared::QuantilePiece>& pieces) {
  const OctaveGrid grid = tail_grid(shared::QUANTILE_GRID_BITS);
  double mean = 0;
  for (const int half : {0, +shared::QUANTILE_HALF}) {
    mean += grid.node(0) * pieces[half].constant_term;
    for (int bin = 0; bin + 1 < shared::QUANTILE_HALF; ++bin) {
      const shared::QuantilePiece& piece = pieces[half + bin];
      mean += (grid.node(bin + 1) - grid.node(bin)) *
              (piece.constant_term + piece.linear_term / 2.0 + piece.square_term / 3.0);
    }
  }
  return mean;
}

std::vector<shared::AliasColumn> alias_columns(const std::vector<double>& weights) {
  const int count = static_cast<int>(weights.size());
  const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / count;
  std::vector<double> heights(count);
  std::vector<shared::AliasColumn> columns(count);
  std::vector<int> short_ones;
  std::vector<int> tall_ones;
  for (int i = 0; i < count; ++i) {
    heights[i] = weights[i] / mean;
    columns[i] = {1, i, i};
    (heights[i] < 1 ? short_ones : tall_ones).push_back(i);
  }
  while (!short_ones.empty() && !tall_ones.empty()) {
    const int filled = short_ones.back();
    const int donor = tall_ones.back();
    short_ones.pop_back();
    columns[filled] = {static_cast<float>(heights[filled]), filled, donor};
    heights[donor] -= 1 - heights[filled];
    if (heights[donor] < 1) {
      tall_ones.pop_back();
      short_ones.push_back(donor);
    }
  }
  return columns;
}

}  // namespace clatter
