// An axis with its range, label and ticks settled, and the commands that set it up.
#pragma once

#include <string>
#include <vector>

#include <string_view>
#include "plot/figure.hpp"

namespace clatter {

class AxisScript {
 public:
  /// `data` is every number that should be in view. `pixels` is the axis's length.
  AxisScript(PlotAxis axis, const std::vector<double>& data, int pixels);

  /// `name` is gnuplot's: x, y or cb.
  [[nodiscard]] std::string commands(std::string_view name) const;

  [[nodiscard]] std::string label() const;

  /// A value as the script must give it: in the label's unit, and above zero on a logarithmic axis.
  [[nodiscard]] double shown(double value) const;

  /// The pixels that the ticks' labels and the axis's own take beside an upright axis.
  [[nodiscard]] int margin() const;

 private:
  void fit_range(const std::vector<double>& data);
  void place_linear_ticks(int most);
  void place_logarithmic_ticks(int most);

  PlotAxis axis_;
  double from_ = 0;
  double to_ = 1;
  int exponent_ = 0;
  std::vector<std::pair<double, std::string>> ticks_;
};

}  // namespace clatter
