#include "plot/axis_script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "plot/script_text.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

/// The least of 1, 2, 5, 10, 20, ... times a power of ten that is at least `step`.
double round_step(double step) {
  const double decade = std::pow(10, std::floor(std::log10(step)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= step * 0.999) return factor * decade;
  }
  return 10 * decade;
}

}  // namespace

AxisScript::AxisScript(PlotAxis axis, const std::vector<double>& data, int pixels)
    : axis_(std::move(axis)) {
  if (!axis_.names.empty()) {
    // The first name is at the top.
    from_ = static_cast<double>(axis_.names.size()) - 0.5;
    to_ = -0.5;
    for (const std::string& name : axis_.names) ticks_.emplace_back(ticks_.size(), name);
    return;
  }
  fit_range(data);
  const int most_ticks = std::max(4, pixels / 52);
  if (axis_.spacing == Spacing::linear) {
    place_linear_ticks(most_ticks);
  } else {
    place_logarithmic_ticks(most_ticks * 3 / 2);
  }
}

void AxisScript::fit_range(const std::vector<double>& data) {
  const bool linear = axis_.spacing == Spacing::linear;
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  for (const double value : data) {
    if (!std::isfinite(value) || (!linear && value <= 0)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  if (axis_.range && (*axis_.range)[0] < (*axis_.range)[1] && (linear || (*axis_.range)[0] > 0)) {
    from_ = (*axis_.range)[0];
    to_ = (*axis_.range)[1];
  } else if (!linear) {
    from_ = least <= most ? std::max(least, most * 1e-9) / 1.3 : 0.1;
    to_ = least <= most ? most * 1.3 : 1;
  } else if (least < 0 || most > 0) {
    // A length is judged from zero.
    const double room = 0.05 * (std::max(most, 0.0) - std::min(least, 0.0));
    from_ = least < 0 ? least - room : 0;
    to_ = std::max(most, 0.0) + room;
  }
}

void AxisScript::place_linear_ticks(int most) {
  const double decades = std::floor(std::log10(std::max(std::abs(from_), std::abs(to_))));
  if (decades < (axis_.unit == "Gy" ? -1 : -2) || decades > 4)
    exponent_ = 3 * static_cast<int>(std::floor(decades / 3));
  const double step = round_step((to_ - from_) / most);
  const double first = std::ceil(from_ / step - 1e-9);
  for (int i = 0; i <= most && (first + i) * step <= to_ + 1e-9 * step; ++i) {
    ticks_.emplace_back((first + i) * step, fmt::format("{:g}", shown((first + i) * step)));
  }
}

void AxisScript::place_logarithmic_ticks(int most) {
  const double decades = std::log10(to_ / from_);
  const int stride = static_cast<int>(decades / most) + 1;
  const bool short_numbers = from_ >= 1e-3 && to_ < 1e5;
  for (int power = static_cast<int>(std::floor(std::log10(from_))); power <= std::log10(to_);
       ++power) {
    for (const int factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      if (value < from_ || value > to_ || power % stride != 0 || (factor > 1 && decades > 2))
        continue;
      ticks_.emplace_back(value, short_numbers ? fmt::format("{:g}", value)
                                 : factor == 1
                                     ? power_of_ten_text(power)
                                     : fmt::format("{}×{}", factor, power_of_ten_text(power)));
    }
  }
}

double AxisScript::shown(double value) const {
  if (axis_.spacing == Spacing::logarithmic) return std::max(value, from_ / 2);
  return value / std::pow(10, exponent_);
}

int AxisScript::margin() const {
  int widest = 0;
  for (const auto& tick : ticks_) widest = std::max(widest, name_width(tick.second));
  return widest + (axis_.quantity.empty() ? 20 : 56);
}

std::string AxisScript::label() const {
  std::string unit = axis_.unit;
  if (unit == "Gy" && (exponent_ == -3 || exponent_ == -6)) {
    unit = exponent_ == -3 ? "mGy" : "µGy";
  } else if (exponent_ != 0) {
    unit = power_of_ten_text(exponent_) + (unit.empty() ? "" : " " + unit);
  }
  return unit.empty() ? axis_.quantity : fmt::format("{} ({})", axis_.quantity, unit);
}

std::string AxisScript::commands(std::string_view name) const {
  std::vector<std::string> ticks;
  for (const auto& [value, text] : ticks_) {
    ticks.push_back(fmt::format("{} {}", tick_string(text), shown(value)));
  }
  std::string script = fmt::format("set {0}range [{1}:{2}]\nset {0}label {3}\n", name,
                                   shown(axis_.backwards ? to_ : from_),
                                   shown(axis_.backwards ? from_ : to_), script_string(label()));
  if (axis_.spacing == Spacing::logarithmic) script += fmt::format("set logscale {}\n", name);
  if (ticks.empty()) return script;
  return script + fmt::format("set {}tics out nomirror scale {} ({})\n", name,
                              axis_.names.empty() ? 0.5 : 0, joined(ticks));
}

}  // namespace clatter
