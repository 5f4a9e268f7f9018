// What several sections of a deck have in common: axes, rectangles and discs.
#pragma once

#include <optional>

#include "model/field.hpp"
#include "model/geometry/geometry.hpp"
#include "support/keys/value.hpp"

namespace clatter {

inline const std::vector<std::string> axis_names{"x", "y", "z"};

/// {from, to, bins} or a list of edges.
Axis read_axis(const Value& value, Dimension dimension = Dimension::length);

/// `from` and `to` of a map, as opposite corners.
Box read_box(const Value& map);

/// With u and v of unit length, turned about the normal by `up`.
Field oriented_field(Vector center, Vector normal, const std::optional<Value>& up);

/// `size` or `radius` of a map, turned about the normal by `up`.
Field read_field(const Value& map, Vector center, Vector normal, const std::optional<Value>& up);

/// The index of the region that a value names.
std::uint32_t read_region(const Value& given, const Geometry& geometry);

/// A name of a material, a region or a tally: one line of text that is not empty.
std::string checked_name(const std::string& name, const Value& place);

/// Whether one box is within another, but for a share of its size.
bool within(const Box& inner, const Box& outer, double share = 1e-6);

/// "x -16 to 16, y -16 to 16, z 0 to 32 cm"
std::string extent_text(const Box& box);

}  // namespace clatter
