// The checks of a case that has a deck. Each sum is taken batch by batch, so that its error allows
// for the correlation between its bins.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "jobs/validate/bin_sums.hpp"
#include "jobs/validate/validation.hpp"

namespace clatter {

class TallyChecks {
 public:
  /// `root` is the case. Throws InputError for checks that do not fit the problem.
  TallyChecks(const Value& root, const Normalisers& normalisers, const CaseFile& file,
              double scale = 1, const Normalisers* of_second_deck = nullptr);

  /// `bins` holds what each of the run's sums gained over these histories.
  void add_batch(std::span<const std::uint64_t> bins, std::uint64_t histories);

  /// The same for the second deck, whose batches are those of the first.
  void add_second_batch(std::span<const std::uint64_t> bins);

  [[nodiscard]] std::vector<Check> judged() const;

 private:
  /// A ratio, with a figure for each batch; one that has no divisor is divided by the histories.
  struct Quotient {
    BinSum dividend;
    std::optional<BinSum> divisor;
    bool over_second_deck = false;
    std::vector<double> dividends;
    std::vector<double> divisors;
  };

  /// How a check's sums are compared.
  struct Method {
    std::vector<CheckedValue> places;  // on our curve; empty for a check that goes bin by bin
    double distance = 0;
    std::optional<CheckedValue> width;
    std::vector<std::optional<double>>
        known;  // our own values, where they differ from the reference for a reason
    double known_tolerance = 0;
  };

  static Method read_method(const Value& entry, const Value& root, Check& check);
  static void read_known_difference(const Value& map, Method& method, Check& check);
  static Estimate gaussian_width(std::span<const Quotient> curve);

  std::vector<Check> checks_;
  std::vector<Method> methods_;
  std::vector<Quotient> quotients_;  // one for each value of each check
};

}  // namespace clatter
