// What can be judged of two sparse tallies.
#pragma once

#include "result/sparse_array.hpp"

namespace clatter {

/// The entries of each column that hold half its peak or more, one column after another. A matrix
/// keeps one error for a column, which stands in for theirs. Throws InputError for matrices of
/// different forms.
std::array<Array, 2> hot_entries(const SparseArray& a, const SparseArray& b);

}  // namespace clatter
