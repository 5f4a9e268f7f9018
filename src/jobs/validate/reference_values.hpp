// The reference side of a check: its values, their errors and the tolerance.
#pragma once

#include "jobs/validate/validation.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// The check's own, else that of its case, `root`.
double read_tolerance(const Value& entry, const Value& root);

/// Fills in the reference of each of the values that `check` already has.
void read_reference_values(const Value& entry, const Value& root, Check& check);

/// A list of `count` numbers; a single number needs no brackets.
std::vector<double> read_numbers(const Value& value, std::size_t count, Dimension dimension);

}  // namespace clatter
