#include "model/tallies/coordinate.hpp"

#include <fmt/format.h>
#include "support/units.hpp"

namespace clatter {

double Coordinate::position(std::size_t index) const {
  if (!points.empty()) return points[index];
  if (!is_binned()) return static_cast<double>(index);
  const bool zero_but_for_rounding = std::abs(bins.center(index)) < 1e-9 * bins.width(index);
  return zero_but_for_rounding ? 0 : bins.center(index);
}

std::string Coordinate::text(std::size_t index) const {
  if (!labels.empty()) {
    // Such a region holds whatever has that CT number: the couch and the skin are mostly "lung".
    const Column* const classes = column("tissue_class");
    return labels[index] + (classes && classes->values[index] != 0 ? " (tissue class)" : "");
  }
  if (unit == "MeV") return energy_text(position(index));
  return fmt::format("{} {:g}{}{}", name, position(index), unit.empty() ? "" : " ", unit);
}

const Column* Coordinate::column(std::string_view wanted) const {
  const auto found = std::ranges::find(columns, wanted, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

Coordinate binned_axis(std::string name, std::string unit, Axis bins) {
  return {std::move(name), bins.bins(), std::move(unit), std::move(bins)};
}

Coordinate named_axis(std::string name, std::vector<std::string> labels) {
  const std::size_t size = labels.size();
  return {.name = std::move(name), .size = size, .labels = std::move(labels)};
}

Coordinate numbered_axis(std::string name, std::size_t size) { return {std::move(name), size}; }

std::vector<Coordinate> mesh_axes(const Grid& grid) {
  return {binned_axis("z", "cm", grid[2]), binned_axis("y", "cm", grid[1]),
          binned_axis("x", "cm", grid[0])};
}

}  // namespace clatter
