#include "analysis/least_squares.hpp"

#include <numeric>

#include "support/parallel.hpp"

namespace clatter {
namespace {

using Numbers = std::vector<double>;

double inner_product(const Numbers& a, const Numbers& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The normal equations are positive definite, so elimination needs no pivots.
Numbers damped_step(const std::vector<Numbers>& slopes, const Numbers& residuals, double damping) {
  const std::size_t count = slopes.size();
  std::vector<Numbers> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const Numbers& other : slopes) rows[i].push_back(inner_product(slopes[i], other));
    rows[i].push_back(-inner_product(slopes[i], residuals));
    rows[i][i] += damping;
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      const double factor = j == i ? 0 : rows[j][i] / rows[i][i];
      for (std::size_t k = i; k <= count; ++k) rows[j][k] -= factor * rows[i][k];
    }
  }
  Numbers step;
  for (std::size_t i = 0; i < count; ++i) step.push_back(rows[i].back() / rows[i][i]);
  return step;
}

}  // namespace

Numbers least_squares(const Residuals& residuals, Numbers start) {
  Numbers here = residuals(start);
  double damping = 1;
  for (int round = 0; round < 50; ++round) {
    std::vector<Numbers> slopes(start.size());
    parallel_ranges(start.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
      constexpr double nudge = 0.02;
      Numbers nudged = start;
      nudged[i] += nudge;
      slopes[i] = residuals(nudged);
      for (std::size_t k = 0; k < here.size(); ++k) slopes[i][k] = (slopes[i][k] - here[k]) / nudge;
    });
    const double before = inner_product(here, here);
    for (; inner_product(here, here) == before && damping < 1e6; damping *= 4) {
      Numbers tried = damped_step(slopes, here, damping);
      for (std::size_t i = 0; i < tried.size(); ++i) tried[i] += start[i];
      Numbers there = residuals(tried);
      if (!(inner_product(there, there) < before)) continue;
      start = std::move(tried);
      here = std::move(there);
      damping /= 16;
    }
    if (before - inner_product(here, here) <= 1e-4 * before) break;
  }
  return start;
}

}  // namespace clatter
