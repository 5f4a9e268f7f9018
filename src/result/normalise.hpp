// Turns a run's integer sums into values per source particle, in physical units.
#pragma once

#include "model/problem.hpp"
#include "model/tallies/totals.hpp"
#include "result/array.hpp"
#include "result/sums.hpp"

namespace clatter {

/// One total or tally: where its bins lie among the sums, and what a quantum is worth in each.
class Normaliser {
 public:
  /// `form` has all but the values. Each bin is divided by its place's entry in `sizes`, which
  /// repeats along the leading axes. A place of no size gets 0.
  Normaliser(Array form, std::size_t first_bin, double unit, Values sizes = {1.0});

  [[nodiscard]] const Array& form() const { return form_; }
  [[nodiscard]] std::size_t first_bin() const { return first_bin_; }
  [[nodiscard]] std::size_t bins() const { return bins_; }

  /// The value of one quantum in a bin, counted from this array's first.
  [[nodiscard]] double worth(std::size_t bin) const { return worth_at(bin % sizes_.size()); }

  /// Leaves it no bins among the sums.
  void detach() { bins_ = 0; }

  /// With room for its values.
  [[nodiscard]] Array blank(const Batching& batching) const;

  /// Fills in the bins that the piece has. Threads may fill different pieces.
  void fill(Array& array, const Batching& batching, const SumsPiece& piece) const;

 private:
  [[nodiscard]] double worth_at(std::size_t place) const {
    return sizes_[place] > 0 ? unit_ / sizes_[place] : 0;
  }

  Array form_;
  std::size_t first_bin_;
  std::size_t bins_ = 1;
  double unit_;
  Values sizes_;
};

struct Normalisers {
  std::vector<Normaliser> totals;
  std::vector<Normaliser> tallies;
  std::optional<Normaliser> column;  // of the sparse tally, which is not among the others
};

/// `totals` is more than total_count under roulette.
Normalisers normalisers_of(const Problem& problem, const World& world, const Quanta& quanta,
                           std::size_t totals = total_count);

/// The number of entries in a problem's sums, without those of roulette.
std::size_t sum_count(const Problem& problem);

}  // namespace clatter
