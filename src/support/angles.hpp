#pragma once

#include <numbers>

namespace clatter {

constexpr double radians_of(double degrees) { return degrees * std::numbers::pi / 180; }
constexpr double degrees_of(double radians) { return radians * 180 / std::numbers::pi; }

}  // namespace clatter
