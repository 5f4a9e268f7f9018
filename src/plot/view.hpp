// The user's choices of what a picture shows, and the slices that tallies and decks share.
#pragma once

#include <array>
#include <optional>
#include <string>

#include <string_view>
#include "plot/figure.hpp"

namespace clatter {

enum class Normalization { none, max };
constexpr auto names(Normalization /*tag*/) { return std::array{"none", "max"}; }

/// Coordinates in cm, each of which may be left to the program.
using PartialPoint = std::array<std::optional<double>, 3>;

struct View {
  std::string tally;      // none: the first
  std::string case_name;  // of a validation; none: an overview
  PartialPoint at;        // what slices and profiles go through
  Spacing spacing = Spacing::linear;
  Normalization normalization = Normalization::none;
  std::vector<std::string>
      selections;  // each AXIS=INDEX; other axes of sources or views are summed
};

/// A region that is a range of CT numbers, and no organ.
inline std::string tissue_class_label(const std::string& name) { return name + " (CT class)"; }

/// Reads "x=0,z=5mm". A detector's u and v stand for x and y. Throws InputError.
PartialPoint parse_partial_point(std::string_view text);

/// `at` where it is given, else `usual`. Throws InputError for a given point outside the grid.
Vector point_in(const Grid& grid, const PartialPoint& at, Vector usual);

using AxisNames = std::array<const char*, 3>;
inline constexpr AxisNames space_axes{"x", "y", "z"};

inline const char* unit_along(std::string_view axis) {
  return axis == "phi" || axis == "theta" ? "deg" : "cm";
}

/// The plane of two axes, through a point.
struct Slice {
  std::size_t across = 0;
  std::size_t up = 1;
  Vector through{};

  [[nodiscard]] std::size_t normal() const { return 3 - across - up; }
};

/// The planes xy, xz and yz.
std::array<Slice, 3> slices_through(Vector point);

/// The numbers of a slice's cells, in the order of ColourMap::values.
std::vector<std::size_t> cells_in(const Grid& grid, const Slice& slice);

/// The cells along one axis.
std::vector<std::size_t> cells_along(const Grid& grid, std::size_t axis, Vector through);

/// "x = 0.125, y = 2 cm": the centres of the point's bins on those of `axes` that have several.
std::string place_text(const Grid& grid, Vector point, const std::vector<std::size_t>& axes,
                       const AxisNames& names = space_axes);

/// A panel with an empty map of the slice. It shows `shown` in true proportions unless that is long
/// and thin.
Panel slice_panel(const Grid& grid, const Slice& slice, const Box& shown,
                  const AxisNames& names = space_axes);

}  // namespace clatter
