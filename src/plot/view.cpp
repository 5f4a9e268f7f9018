#include "plot/view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter {

PartialPoint parse_partial_point(std::string_view text) {
  PartialPoint point;
  for (const std::string_view piece : split_words(text, ",")) {
    const std::vector<std::string_view> sides = split(piece, '=');
    const std::string name = lowercase(trimmed(sides.front()));
    constexpr std::array<std::string_view, 8> known{"x", "y", "z", "r", "phi", "theta", "u", "v"};
    const std::size_t axis = std::ranges::find(known, name) - known.begin();
    if (sides.size() != 2 || axis == known.size()) {
      throw InputError(fmt::format("--at: cannot read {}; write, for example, --at x=0,z=5mm",
                                   in_quotes(piece)));
    }
    point[axis % 3] = parse_quantity(
        trimmed(sides.back()),
        std::string_view(unit_along(name)) == "cm" ? Dimension::length : Dimension::angle);
  }
  return point;
}

Vector point_in(const Grid& grid, const PartialPoint& at, Vector usual) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (!at[axis]) continue;
    if (*at[axis] < grid[axis].from() || *at[axis] > grid[axis].to()) {
      throw InputError(fmt::format("{} = {:g} cm is outside the grid; give --at {:g} to {:g} there",
                                   space_axes[axis], *at[axis], grid[axis].from(),
                                   grid[axis].to()));
    }
    usual[axis] = *at[axis];
  }
  return usual;
}

std::array<Slice, 3> slices_through(Vector point) {
  return {{{0, 1, point}, {0, 2, point}, {1, 2, point}}};
}

namespace {

std::array<std::size_t, 3> cell_strides(const Grid& grid) {
  return {1, grid[0].bins(), grid[0].bins() * grid[1].bins()};
}

}  // namespace

std::vector<std::size_t> cells_along(const Grid& grid, std::size_t axis, Vector through) {
  const auto strides = cell_strides(grid);
  std::size_t first = 0;
  for (std::size_t other = 0; other < 3; ++other) {
    if (other != axis) first += strides[other] * nearest_bin(grid[other], through[other]);
  }
  std::vector<std::size_t> cells(grid[axis].bins());
  for (std::size_t bin = 0; bin < cells.size(); ++bin) cells[bin] = first + bin * strides[axis];
  return cells;
}

std::vector<std::size_t> cells_in(const Grid& grid, const Slice& slice) {
  std::vector<std::size_t> cells;
  Vector point = slice.through;
  for (std::size_t row = 0; row < grid[slice.up].bins(); ++row) {
    point[slice.up] = grid[slice.up].center(row);
    const std::vector<std::size_t> line = cells_along(grid, slice.across, point);
    cells.insert(cells.end(), line.begin(), line.end());
  }
  return cells;
}

std::string place_text(const Grid& grid, Vector point, const std::vector<std::size_t>& axes,
                       const AxisNames& names) {
  std::vector<std::string> parts;
  for (const std::size_t axis : axes) {
    if (grid[axis].bins() == 1) continue;
    const std::size_t bin = nearest_bin(grid[axis], point[axis]);
    const double center = grid[axis].center(bin);
    const bool rounding_only = std::abs(center) < 1e-9 * grid[axis].width(bin);
    const bool unit_follows = axis != axes.back() && names[1] != std::string_view("phi") &&
                              std::ranges::any_of(axes, [&](std::size_t later) {
                                return later > axis && grid[later].bins() > 1;
                              });
    parts.push_back(fmt::format("{} = {:.4g}{}", names[axis], rounding_only ? 0 : center,
                                unit_follows ? "" : fmt::format(" {}", unit_along(names[axis]))));
  }
  return joined(parts);
}

Panel slice_panel(const Grid& grid, const Slice& slice, const Box& shown, const AxisNames& names) {
  constexpr double longest_side = 340;
  const Vector size = shown.to - shown.from;
  const auto axis_of = [&](std::size_t axis) {
    return PlotAxis{names[axis], unit_along(names[axis]), Spacing::linear,
                    std::array{shown.from[axis], shown.to[axis]}};
  };
  const auto pixels = [&](std::size_t axis) {
    const bool angles = names[slice.up] == std::string_view("theta") ||
                        (names[1] == std::string_view("phi") && slice.normal() != 1);
    const double share = angles ? 1 : size[axis] / std::max(size[slice.across], size[slice.up]);
    return static_cast<int>(longest_side * std::max(share, 0.3));
  };
  return {.title = place_text(grid, slice.through, {slice.normal()}, names),
          .x = axis_of(slice.across),
          .y = axis_of(slice.up),
          .map = ColourMap{grid[slice.across], grid[slice.up]},
          .width = pixels(slice.across),
          .height = pixels(slice.up)};
}

}  // namespace clatter
