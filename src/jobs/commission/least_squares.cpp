#include "jobs/commission/least_squares.hpp"

#include <cminpack.h>

#include <algorithm>
#include <cmath>

#include "support/parallel.hpp"

namespace clatter {
namespace {

/// MINPACK asks for the residuals with a `request` of 1, and for their slopes with 2.
int evaluate(void* function, int count, int parameters, const double* at, double* values,
             double* slopes, int stride, int request) {
  const Residuals& residuals = **static_cast<const Residuals**>(function);
  if (request == 1) std::ranges::copy(residuals({at, at + parameters}), values);
  if (request != 2) return 0;
  parallel_ranges(parameters, 1, [&](std::size_t i, std::size_t /*end*/) {
    constexpr double nudge = 0.02;  // more than the rounding of a machine's file
    std::vector<double> nudged(at, at + parameters);
    nudged[i] += nudge;
    const std::vector<double> there = residuals(nudged);
    for (int row = 0; row < count; ++row)
      slopes[i * stride + row] = (there[row] - values[row]) / nudge;
  });
  return 0;
}

}  // namespace

std::optional<std::vector<double>> least_squares(const Residuals& residuals,
                                                 std::vector<double> start, int most_steps) {
  std::vector<double> values = residuals(start);
  const int count = static_cast<int>(values.size());
  const int parameters = static_cast<int>(start.size());
  std::vector<double> slopes(values.size() * start.size());
  std::vector<double> scales(parameters, 1);
  std::vector<int> pivots(parameters);
  std::vector<std::vector<double>> scratch(5, std::vector<double>(count));
  int steps = 0;
  int slope_steps = 0;
  const Residuals* function = &residuals;
  constexpr int given_scales = 2;
  constexpr double first_step = 3;
  const int outcome =
      lmder(evaluate, static_cast<void*>(&function), count, parameters, start.data(), values.data(),
            slopes.data(), count, 1e-4, 1e-5, 0, most_steps, scales.data(), given_scales,
            first_step, 0, &steps, &slope_steps, pivots.data(), scratch[0].data(),
            scratch[1].data(), scratch[2].data(), scratch[3].data(), scratch[4].data());
  constexpr int out_of_steps = 5;
  if (outcome <= 0 || outcome == out_of_steps || !std::isfinite(enorm(count, values.data())))
    return std::nullopt;
  return start;
}

}  // namespace clatter
