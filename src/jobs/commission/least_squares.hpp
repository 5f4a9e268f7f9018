// MINPACK's Levenberg-Marquardt method, with derivatives by differences.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace clatter {

using Residuals = std::function<std::vector<double>(const std::vector<double>& parameters)>;

/// The parameters near `start` with the least sum of squares. Each should have a scale of about 1.
/// None if they have not settled after so many steps. Several threads call `residuals` at once.
std::optional<std::vector<double>> least_squares(const Residuals& residuals,
                                                 std::vector<double> start, int most_steps = 200);

}  // namespace clatter
