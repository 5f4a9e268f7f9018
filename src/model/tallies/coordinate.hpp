// The axes of a tally's bins.
#pragma once

#include <string>
#include <string_view>
#include "model/geometry/grid.hpp"
#include "support/large_vector.hpp"

namespace clatter {

/// A figure for each index of an axis, such as the regions' masses.
struct Column {
  std::string name;
  std::string unit;
  std::vector<double> values;
  bool operator==(const Column&) const = default;
};

/// One axis of an array. Its indices are bins, names, or else just numbered.
struct Coordinate {
  std::string name;
  std::size_t size = 0;
  std::string unit;                 // of the bins: "cm", "deg" or "MeV"
  Axis bins;                        // no edges on the other two kinds
  std::vector<std::string> labels;  // the names
  std::vector<double> points;       // where a measurement was taken in each bin; NaN if unknown
  std::vector<Column> columns;

  [[nodiscard]] bool is_binned() const { return !bins.edges.empty(); }
  [[nodiscard]] bool is_length() const { return unit == "cm"; }

  [[nodiscard]] bool is_spatial() const { return is_length() || unit == "deg"; }

  /// Its point, its bin's centre, or the index itself.
  [[nodiscard]] double position(std::size_t index) const;

  /// "z 2.25 cm", "30 keV", "liver" or "view 3".
  [[nodiscard]] std::string text(std::size_t index) const;

  /// What one of its indices is called. Files name the regions' axis "names".
  [[nodiscard]] std::string noun() const { return name == "names" ? "region" : name; }

  [[nodiscard]] const Column* column(std::string_view wanted) const;
  bool operator==(const Coordinate&) const = default;
};

Coordinate binned_axis(std::string name, std::string unit, Axis bins);
Coordinate named_axis(std::string name, std::vector<std::string> labels);
Coordinate numbered_axis(std::string name, std::size_t size);

/// z, y and x.
std::vector<Coordinate> mesh_axes(const Grid& grid);

using Values = LargeVector<double>;

}  // namespace clatter
