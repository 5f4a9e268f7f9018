// A function that a deck gives as a list of pairs, or as a table in a file.
#pragma once

#include "physics/curve.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// Its x rises, and no y is negative. A table has two columns of numbers that are not all 0: x
/// first, unless the headings say otherwise. Where a column of text groups the rows, `group` picks
/// one.
Curve read_curve(const Value& given, Dimension x, Dimension y,
                 const std::optional<Value>& group = {});

}  // namespace clatter
