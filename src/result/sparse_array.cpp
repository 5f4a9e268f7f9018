#include "result/sparse_array.hpp"

#include <fmt/format.h>

#include <numeric>

#include "model/limits.hpp"
#include "support/append.hpp"
#include "support/errors.hpp"

namespace clatter {

void SparseColumns::append(const SparseColumns& more) {
  if (data.size() + more.data.size() > max_tally_bins) {
    throw InputError(
        fmt::format("the sparse tally has passed the limit of {:g} entries; raise its threshold, "
                    "or use a coarser mesh",
                    double{max_tally_bins}));
  }
  for (std::size_t column = 1; column <= more.size(); ++column)
    indptr.push_back(static_cast<std::int32_t>(data.size()) + more.indptr[column]);
  clatter::append(data, more.data);
  clatter::append(indices, more.indices);
  clatter::append(relative_errors, more.relative_errors);
  clatter::append(dropped, more.dropped);
  clatter::append(scored, more.scored);
  clatter::append(hashes, more.hashes);
}

void SparseColumns::extend_to(std::size_t columns) {
  indptr.resize(columns + 1, indptr.back());
  relative_errors.resize(columns, NAN);
  dropped.resize(columns);
  scored.resize(columns);
  hashes.resize(columns);
}

double SparseArray::dropped_share() const {
  const double all = std::accumulate(columns.scored.begin(), columns.scored.end(), 0.0);
  return all > 0 ? std::accumulate(columns.dropped.begin(), columns.dropped.end(), 0.0) / all : 0;
}

Array SparseArray::summed(std::size_t first, std::size_t end) const {
  Array sum = form;
  sum.batches = 1;
  sum.mean.assign(cell_count(form.mesh().value()), 0);
  sum.error.assign(sum.mean.size(), NAN);
  for (std::int32_t entry = columns.indptr[first]; entry < columns.indptr[end]; ++entry)
    sum.mean[columns.indices[entry]] += columns.data[entry];
  return sum;
}

}  // namespace clatter
