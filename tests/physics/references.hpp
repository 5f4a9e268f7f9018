// What the physics tests compare with: published tables and plain quadrature.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "physics/materials.hpp"
#include "support/text.hpp"

namespace clatter::test {

inline Material named(std::string_view name) { return builtin_material(name).value(); }

/// The lines of a CSV text that hold only numbers.
inline std::vector<std::vector<double>> numeric_rows(std::string_view text) {
  std::vector<std::vector<double>> rows;
  for (const std::string_view line : split_lines(text)) {
    if (line.empty() || !parse_number(split(line, ',')[0])) continue;
    rows.emplace_back();
    for (const auto field : split(line, ',')) rows.back().push_back(parse_number(field).value());
  }
  return rows;
}

/// By the midpoint rule in log x.
inline double integral(const std::function<double(double)>& f, double from, double to,
                       int points = 4000) {
  const double step = std::log(to / from) / points;
  double sum = 0;
  for (int i = 0; i < points; ++i) {
    const double x = from * std::exp((i + 0.5) * step);
    sum += f(x) * x * step;
  }
  return sum;
}

}  // namespace clatter::test
