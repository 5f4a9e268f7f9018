#include "model/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <functional>
#include "model/limits.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

Axis read_axis(const Value& value, Dimension dimension) {
  Axis axis;
  if (value.is_list()) {
    for (const Value& item : value.items()) {
      const double edge = item.quantity(dimension);
      if (!axis.edges.empty() && edge <= axis.to()) {
        item.fail(fmt::format("{} follows {}; list the edges in rising order, each once",
                              item.text(), exact_quantity(axis.to(), dimension)));
      }
      axis.edges.push_back(edge);
    }
    if (axis.edges.size() < 2) value.fail("list at least two edges");
    return axis;
  }
  if (!value.is_map())
    value.fail("write an axis as {from: 0, to: 10, bins: 20}, or list its edges");
  value.allow({"from", "to", "bins"});
  const bool of_energy = dimension == Dimension::energy;
  const double from = value.at("from", "0").quantity(dimension);
  const Value end = value.at("to", of_energy ? "120 keV" : "10");
  const double to = end.quantity(dimension);
  if (to <= from) end.fail("`to` must lie above `from`; swap or change them");
  axis = uniform_axis(from, to, value.at("bins", "20").count(1, max_axis_bins));
  if (std::ranges::adjacent_find(axis.edges, std::greater_equal<>()) != axis.edges.end()) {
    value.fail("the bins are too narrow to tell their edges apart; use fewer");
  }
  return axis;
}

Box read_box(const Value& map) {
  const Vector from = map.at("from", "[-1, -1, 0]").point();
  const Value corner = map.at("to", "[1, 1, 2]");
  const Box box{from, corner.point()};
  for (std::size_t a = 0; a < 3; ++a) {
    if (box.to[a] > box.from[a]) continue;
    corner.fail(
        fmt::format("`to` must lie above `from` in {}; swap or change them", axis_names[a]));
  }
  return box;
}

Field oriented_field(Vector center, Vector normal, const std::optional<Value>& up) {
  const Vector upward = up                           ? up->direction()
                        : std::abs(normal[2]) < 1e-6 ? Vector{0, 0, 1}
                                                     : Vector{0, 1, 0};
  const Vector across = cross(upward, normal);
  if (up && length(across) < 1e-6) up->fail("`up` lies along the normal; give one across it");
  const Vector u = normalized(across);
  return {FieldShape::rectangle, center, u, cross(normal, u)};
}

Field read_field(const Value& map, Vector center, Vector normal, const std::optional<Value>& up) {
  const auto [shape, middle, u, v] = oriented_field(center, normal, up);

  const Value extent = map.one_of({"size", "radius"});
  if (extent.key() == "radius") {
    const double radius = extent.positive(Dimension::length);
    return {FieldShape::disc, center, radius * u, radius * v};
  }
  const std::vector<Value> sides = extent.items(2, "[10, 10]");
  return {FieldShape::rectangle, center, sides[0].positive(Dimension::length) / 2 * u,
          sides[1].positive(Dimension::length) / 2 * v};
}

std::uint32_t read_region(const Value& given, const Geometry& geometry) {
  const std::vector<std::string>& known = geometry.regions;
  const std::string wanted = given.text();
  auto found = std::ranges::find(known, wanted);
  if (found == known.end()) found = std::ranges::find(known, lowercase(wanted), lowercase);
  if (found == known.end()) {
    given.fail(fmt::format("no voxel is in a region {}; {}", in_quotes(wanted),
                           suggestion(wanted, known)));
  }
  return static_cast<std::uint32_t>(found - known.begin());
}

std::string checked_name(const std::string& name, const Value& place) {
  if (trimmed(name).empty() || printable(name) != name) {
    place.fail("a name must be one line of text, and not empty");
  }
  return name;
}

bool within(const Box& inner, const Box& outer, double share) {
  for (std::size_t a = 0; a < 3; ++a) {
    const double slack = share * (outer.to[a] - outer.from[a]);
    if (inner.from[a] < outer.from[a] - slack || inner.to[a] > outer.to[a] + slack) return false;
  }
  return true;
}

std::string extent_text(const Box& box) {
  return fmt::format("x {:.6g} to {:.6g}, y {:.6g} to {:.6g}, z {:.6g} to {:.6g} cm", box.from[0],
                     box.to[0], box.from[1], box.to[1], box.from[2], box.to[2]);
}

}  // namespace clatter
