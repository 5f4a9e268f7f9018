// Levenberg and Marquardt's method, with derivatives by differences.
#pragma once

#include <functional>
#include <vector>

namespace clatter {

using Residuals = std::function<std::vector<double>(const std::vector<double>& parameters)>;

/// The parameters near `start` with the least sum of squares. Each should have a scale of about 1.
/// Several threads call `residuals` at once.
std::vector<double> least_squares(const Residuals& residuals, std::vector<double> start);

}  // namespace clatter
