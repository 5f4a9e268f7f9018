// A function that a deck gives as a list of pairs, or as a table in a file.
#pragma once

#include "physics/curve.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// Its x rises, and no y is negative. Of a table, the first column of numbers is x, and y is the
/// one other that is not all 0. Where a column of text groups the rows, `group` picks one.
Curve read_curve(const Value& given, Dimension x, Dimension y,
                 const std::optional<Value>& group = {});

}  // namespace clatter
