// The gnuplot commands that draw one panel.
#pragma once

#include <optional>
#include <string>

#include "plot/axis_script.hpp"

namespace clatter {

/// In pixels.
struct Margins {
  int left = 0;
  int right = 0;
  int top = 0;
  int bottom = 0;
};

/// Where a frame's upper left corner lies on a page, in pixels from the page's own.
struct PagePlace {
  int left = 0;
  int top = 0;
  int page_width = 0;
  int page_height = 0;

  /// A point `right` and `down` from the corner, as gnuplot's "screen X, Y".
  [[nodiscard]] std::string screen(int right, int down) const;
  [[nodiscard]] double across(int right) const { return 1.0 * (left + right) / page_width; }
  [[nodiscard]] double up(int down) const { return 1 - 1.0 * (top + down) / page_height; }
};

class PanelScript {
 public:
  /// The panel must outlive this.
  explicit PanelScript(const Panel& panel);

  /// What its labels, legend and colour bar need around the frame.
  [[nodiscard]] Margins margins() const;
  [[nodiscard]] std::string commands(const PagePlace& place) const;

 private:
  /// One element of a plot command, and the data that follows the command.
  struct Layer {
    std::string element;
    std::string data;
  };
  [[nodiscard]] int colour_bar_width() const;
  [[nodiscard]] std::string colour_commands(const PagePlace& place) const;
  [[nodiscard]] Layer map_layer() const;
  [[nodiscard]] std::string data_line(double x, double y) const;
  [[nodiscard]] Layer series_layer(const Series& series) const;
  [[nodiscard]] std::optional<Layer> error_layer(const Series& series) const;

  const Panel* panel_;
  AxisScript x_;
  AxisScript y_;
  std::optional<AxisScript> colours_;
};

}  // namespace clatter
