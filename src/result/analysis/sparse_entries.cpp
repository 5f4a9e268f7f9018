#include "result/analysis/sparse_entries.hpp"
#include <fmt/format.h>
#include "result/analysis/tally_pairs.hpp"
#include "support/errors.hpp"

namespace clatter {
namespace {

/// A column's own error comes from two halves of a few bins, and may be too small by chance.
double typical_error(const SparseColumns& columns) {
  std::vector<double> errors = columns.relative_errors;
  std::erase_if(errors, [](double error) { return !(error > 0); });
  std::ranges::sort(errors);
  return errors.empty() ? 1 : errors[errors.size() / 2];
}

}  // namespace

std::array<Array, 2> hot_entries(const SparseArray& a, const SparseArray& b) {
  if (a.columns.size() != b.columns.size() || !same_bins(a.form, b.form))
    throw InputError(
        "the sparse tallies differ in their beamlets or their bins; compare their sums with "
        "--gamma 2%,2mm");
  const std::array sides{&a.columns, &b.columns};
  const std::array typical{typical_error(a.columns), typical_error(b.columns)};
  std::array<Array, 2> hot{a.form, b.form};
  std::vector<std::string> labels;
  for (std::size_t column = 0; column < a.columns.size(); ++column) {
    std::map<std::size_t, std::array<double, 2>> bins;
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::int32_t entry = sides[side]->indptr[column];
           entry < sides[side]->indptr[column + 1]; ++entry)
        bins[sides[side]->indices[entry]][side] = sides[side]->data[entry];
    }
    // By the two sides' sum, which noise moves independently of their difference.
    std::vector<double> sums;
    for (const auto& [bin, values] : bins)
      sums.push_back(a.form.is_gas(bin) ? 0 : values[0] + values[1]);
    const double peak = sums.empty() ? 0 : std::ranges::max(sums);
    for (auto sum = sums.begin(); const auto& [bin, values] : bins) {
      if (*sum++ <= peak / 2) continue;
      labels.push_back(fmt::format("beamlet {}", column));
      for (std::size_t side = 0; side < 2; ++side) {
        constexpr double margin = 1.3;  // for the errors' spread within a column
        hot[side].mean.push_back(values[side]);
        hot[side].error.push_back(margin *
                                  std::fmax(sides[side]->relative_errors[column], typical[side]) *
                                  std::sqrt(values[side] * peak / 2));
      }
    }
  }
  for (Array& side : hot) {
    side.axes = {named_axis("entries", labels)};
    side.gas.clear();
    side.batches = std::min<std::size_t>(labels.size() / 2, 30) + 2;
  }
  return hot;
}

}  // namespace clatter
