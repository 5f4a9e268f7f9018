// A picture as plain values: rows of panels. Every text is shown as it stands.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/geometry/grid.hpp"

namespace clatter {

enum class Spacing { linear, logarithmic };

struct PlotAxis {
  std::string quantity;
  std::string unit;  // a power of ten joins it where the numbers would be long
  Spacing spacing = Spacing::linear;
  std::optional<std::array<double, 2>> range;  // none: all of the data
  std::vector<std::string> names;              // in place of numbers, at 0, 1, 2, ...
  bool backwards = false;
};

enum class Mark {
  line,  // with error bars, and broken at each NaN
  dashed_line,
  joined_points,
  points,
  bars,  // lying down: x is a bar's length, y its place, and the error bars run along x
  thin_line
};

struct PlotPoint {
  double x = 0;
  double y = 0;
  double below = 0;  // the lengths of the error bar
  double above = 0;
};

inline constexpr int guide_colour = -1;  // grey, for what is not data
inline constexpr int faint_colour = -2;
inline constexpr int beam_colour = -3;
inline constexpr int first_isodose_colour = -4;  // five, downwards, from blue to red

struct Series {
  std::string label;  // none: not in the legend
  Mark mark = Mark::line;
  int colour = 0;  // counts through a cycle of colours
  std::vector<PlotPoint> points;
  double bar_width = 0.7;
  std::optional<int> symbol;  // of points, drawn large; none: a small one that follows the colour
};

enum class Palette { heat, grey, categories, gas_and_categories };

/// More names than this do not fit beside a colour bar.
inline constexpr std::size_t most_categories = 20;

/// A value for each cell of a rectilinear grid, with x fastest.
struct ColourMap {
  Axis x;
  Axis y;
  std::vector<double> values;
  PlotAxis scale;  // with its range, or with names for categories
  Palette palette = Palette::heat;
  bool colour_bar = true;
};

struct Panel {
  std::string title;
  PlotAxis x;
  PlotAxis y;
  std::vector<Series> series;
  std::optional<ColourMap> map;  // under the series
  int width = 640;               // of the frame, in pixels
  int height = 400;
  std::string sides;  // a letter each for the left, right, bottom and top; or none
};

struct Figure {
  std::string title;
  std::vector<std::vector<Panel>> rows;
  std::string footnote;  // such as a credit
};

/// Throws now what `draw` would throw for this path or for want of gnuplot.
void require_drawable(const std::filesystem::path& picture);

/// Writes a PNG or an SVG, as the name says, whole or not at all.
void draw(const Figure& figure, const std::filesystem::path& picture);

}  // namespace clatter
