#include "plot/panel_script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/sources/tube.hpp"
#include "plot/script_text.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

constexpr int legend_line = 20;

// Okabe and Ito's, which stay apart for colour-blind readers.
constexpr std::array cycle{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                           "#e69f00", "#56b4e9", "#000000", "#8c8200"};

/// Tells apart the lines that share a colour.
int dashes_of(int colour) { return std::array{1, 4, 3, 5}[std::max(colour, 0) / cycle.size() % 4]; }

std::string_view series_colour(int colour) {
  constexpr std::array isodoses{"#2060ff", "#00d0d0", "#30e030", "#ffe000", "#ff2000"};
  if (colour <= first_isodose_colour) return isodoses.at(first_isodose_colour - colour);
  if (colour == guide_colour) return "#777777";
  if (colour == faint_colour) return "#d0d0d0";
  return colour == beam_colour ? "#e00000" : cycle[colour % cycle.size()];
}

std::string palette_command(const ColourMap& map) {
  if (map.palette == Palette::grey) return "set palette gray gamma 1 maxcolors 0\n";
  if (map.palette == Palette::heat) {
    return "set palette color maxcolors 0 defined (0 '#000004', 1 '#420a68', 2 '#932667', "
           "3 '#dd513a', 4 '#fca50a', 5 '#fcffa4')\n";
  }
  // Pale enough for a beam to show on them. The first is for a gas.
  constexpr std::array colours{"#eceff2", "#a6cee3", "#f3d9a4", "#a9d8a0", "#c5b0d5", "#7a8ba3",
                               "#f7b6c9", "#5fb3a8", "#d9a066", "#e8e87a", "#6f9bd8", "#b08968",
                               "#7fa650", "#9370b8", "#b5f0e6", "#c97b9b", "#b8b8b8", "#ffb347",
                               "#4f7d7d", "#dcd0ff", "#8c8c4a"};
  static_assert(colours.size() > most_categories);
  const std::size_t first = map.palette == Palette::gas_and_categories ? 0 : 1;
  std::vector<std::string> stops;
  for (std::size_t i = 0; i < map.scale.names.size(); ++i) {
    stops.push_back(fmt::format("{0} '{2}', {1} '{2}'", i, i + 1, colours.at(first + i)));
  }
  return fmt::format("set palette color maxcolors 0 defined ({})\n", joined(stops));
}

std::vector<double> extents(const Panel& panel, double PlotPoint::*coordinate) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    const bool has_errors = (series.mark == Mark::bars) == (coordinate == &PlotPoint::x);
    for (const PlotPoint& point : series.points) {
      const double value = point.*coordinate;
      values.push_back(value);
      if (has_errors) values.push_back(value + point.above);
      // The error bar of a small positive value is no reason to show negative ones.
      if (has_errors && (value < 0 || point.below < value / 2))
        values.push_back(value - point.below);
    }
  }
  return values;
}

}  // namespace

std::string PagePlace::screen(int right, int down) const {
  return fmt::format("screen {}, {}", across(right), up(down));
}

PanelScript::PanelScript(const Panel& panel)
    : panel_(&panel),
      x_(panel.x, extents(panel, &PlotPoint::x), panel.width * 4 / 5),
      y_(panel.y, extents(panel, &PlotPoint::y), panel.height) {
  if (panel.map) colours_.emplace(panel.map->scale, panel.map->values, panel.height);
}

int PanelScript::colour_bar_width() const {
  return panel_->map && panel_->map->colour_bar ? 34 + colours_->margin() : 0;
}

Margins PanelScript::margins() const {
  int legend_width = 0;
  int legend_height = 0;
  for (const Series& series : panel_->series) {
    if (series.label.empty()) continue;
    legend_width = std::max(legend_width, 56 + name_width(series.label));
    legend_height += legend_line;
  }
  return {y_.margin() + 8, 20 + colour_bar_width() + legend_width, panel_->title.empty() ? 12 : 38,
          std::max(62, legend_height + legend_line - panel_->height)};
}

std::string PanelScript::colour_commands(const PagePlace& place) const {
  const ColourMap& map = *panel_->map;
  const std::string script = palette_command(map) + colours_->commands("cb") + "unset cblabel\n";
  if (!map.colour_bar) return script + "unset colorbox\n";
  // gnuplot would put the label on top of long ticks.
  return script + fmt::format(
                      "set colorbox user origin {} size screen {}, {}\nset label {} at {} center "
                      "rotate by 90\n",
                      place.screen(panel_->width + 14, panel_->height), 16.0 / place.page_width,
                      1.0 * panel_->height / place.page_height, script_string(colours_->label()),
                      place.screen(panel_->width + colour_bar_width() - 24, panel_->height / 2));
}

/// gnuplot's images have equal cells, and SVG viewers blur large ones. So the map is sampled at
/// each pixel of the frame.
PanelScript::Layer PanelScript::map_layer() const {
  const ColourMap& map = *panel_->map;
  const auto [x_from, x_to] = panel_->x.range.value_or(std::array{map.x.from(), map.x.to()});
  const auto [y_from, y_to] = panel_->y.range.value_or(std::array{map.y.from(), map.y.to()});
  const auto pixels = [](const Axis& axis, double per_length) {
    return std::max(2, static_cast<int>(std::lround((axis.to() - axis.from()) * per_length)));
  };
  const int columns = pixels(map.x, panel_->width / (x_to - x_from));
  const int rows = pixels(map.y, panel_->height / (y_to - y_from));
  const double dx = (map.x.to() - map.x.from()) / columns;
  const double dy = (map.y.to() - map.y.from()) / rows;

  std::string data;
  for (int row = 0; row < rows; ++row) {
    const std::size_t y = nearest_bin(map.y, map.y.from() + (row + 0.5) * dy);
    for (int column = 0; column < columns; ++column) {
      const std::size_t x = nearest_bin(map.x, map.x.from() + (column + 0.5) * dx);
      const double value = colours_->shown(map.values[y * map.x.bins() + x]);
      data.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }
  return {
      fmt::format(
          "'-' binary array=({},{}) format='%double' dx={} dy={} origin=({},{}) with image notitle",
          columns, rows, x_.shown(dx), y_.shown(dy), x_.shown(map.x.from() + dx / 2),
          y_.shown(map.y.from() + dy / 2)),
      data};
}

std::string PanelScript::data_line(double x, double y) const {
  return std::isfinite(x + y) ? fmt::format("{} {}\n", x_.shown(x), y_.shown(y)) : "\n";
}

PanelScript::Layer PanelScript::series_layer(const Series& series) const {
  std::string data;
  for (const PlotPoint& point : series.points) data += data_line(point.x, point.y);
  const int symbol =
      std::array{7, 5, 9, 13, 11}[series.symbol.value_or(std::max(series.colour, 0)) % 5];
  const std::array styles_by_mark{
      fmt::format("1:2 with lines lw 1.6 dt {}", dashes_of(series.colour)),
      std::string("1:2 with lines lw 1.4 dt 2"),
      fmt::format("1:2 with linespoints lw 1.6 ps 0.5 pt {}", symbol),
      fmt::format("1:2 with points ps {} pt {}", series.symbol ? 1.4 : 0.7, symbol),
      fmt::format("1:2:({0}):1:($2-{1}):($2+{1}) with boxxyerror fs solid 0.85 noborder",
                  x_.shown(0), series.bar_width / 2),
      fmt::format("1:2 with lines lw 0.9 dt {}", dashes_of(series.colour))};
  return {
      fmt::format(
          "'-' using {} lc rgb '{}' {}", styles_by_mark.at(static_cast<int>(series.mark)),
          series_colour(series.colour),
          series.label.empty() ? "notitle" : "title " + script_string(series.label, longest_name)),
      data + "e\n"};
}

/// Plain lines, since gnuplot's own error bars blank out whatever lies around their points.
std::optional<PanelScript::Layer> PanelScript::error_layer(const Series& series) const {
  const bool bars = series.mark == Mark::bars;
  std::string data;
  const auto add = [&](double x, double y, double x_end, double y_end) {
    data += data_line(x, y) + data_line(x_end, y_end) + "\n";
  };
  for (const auto& [x, y, below, above] : series.points) {
    if (!std::isfinite(x + y + below + above) || below + above <= 0) continue;
    if (!bars) {
      add(x, y - below, x, y + above);
      continue;
    }
    const double cap = series.bar_width / 4;
    add(x - below, y, x + above, y);
    for (const double end : {x - below, x + above}) add(end, y - cap, end, y + cap);
  }
  if (data.empty()) return std::nullopt;
  // Half transparent on a curve, which many of them would bury.
  const std::string colour =
      bars ? "#000000" : fmt::format("#70{}", series_colour(series.colour).substr(1));
  return Layer{fmt::format("'-' with lines lw 1.2 lc rgb '{}' notitle", colour), data + "e\n"};
}

std::string PanelScript::commands(const PagePlace& place) const {
  const Panel& panel = *panel_;
  std::string script = fmt::format(
      "set lmargin at screen {}\nset rmargin at screen {}\nset tmargin at screen {}\n"
      "set bmargin at screen {}\nunset logscale\nunset label\nunset grid\n"
      // A vertical key that is taller than its panel would go on in columns, off the page.
      "set label {} at {} left\n"
      "set key at {} left top horizontal maxcols 1 Left reverse samplen 2.5 spacing 1.1\n",
      place.across(0), place.across(panel.width), place.up(0), place.up(panel.height),
      script_string(panel.title, (panel.width + margins().right) / 8), place.screen(0, -15),
      place.screen(panel.width + colour_bar_width() + 6, 0));
  script += x_.commands("x") + y_.commands("y");

  constexpr std::array side_places{"0.04, 0.5", "0.96, 0.5", "0.5, 0.06", "0.5, 0.94"};
  for (std::size_t i = 0; i < panel.sides.size(); ++i) {
    script += fmt::format("set label '{}' at graph {} center front textcolor rgb '#ffd000'\n",
                          panel.sides[i], side_places.at(i));
  }

  std::vector<Layer> layers;
  if (panel.map) {
    script += colour_commands(place);
    layers.push_back(map_layer());
  } else {
    script += fmt::format("set grid xtics {} back lt 1 lc rgb '#e4e4e4'\n",
                          panel.y.names.empty() ? "ytics" : "noytics");
  }
  for (const Series& series : panel.series) {
    if (series.points.empty()) continue;
    layers.push_back(series_layer(series));
    if (const std::optional<Layer> errors = error_layer(series)) layers.push_back(*errors);
  }
  if (layers.empty()) return script + "plot NaN notitle\n";
  std::vector<std::string> elements;
  std::string data;
  for (const Layer& layer : layers) {
    elements.push_back(layer.element);
    data += layer.data;
  }
  return script + "plot " + joined(elements) + "\n" + data + "\n";
}

}  // namespace clatter
