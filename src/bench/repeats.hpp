// A row's repeated timings, and what they allow one to say.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/benchmark.hpp"

namespace clatter {

struct Spread {
  double least = 0;
  double median = 0;
  double most = 0;
};

/// Needs at least one sample.
Spread spread_of(std::vector<double> samples);

/// The median, between the order statistics that hold the true one with 95% confidence. That
/// assumes no distribution. Under six samples they are the ends, and the confidence is lower.
Spread median_interval(std::vector<double> samples);

/// Adds `seconds`, which is the median, and a column for each repeat.
void add_repeats(Row& row, const std::vector<double>& seconds);

/// The least, median and most seconds. They are equal in a file that kept no spread.
Spread seconds_of(const Row& row);

/// The repeats' range as a share of their median, such as "2.1%"; "-" where none was kept.
std::string spread_text(const Row& row);

/// How many times as fast one row is as another that took turns with it.
struct Speedup {
  Speedup(const Row& row, const Row& other);

  Spread ratio;
  bool judged = false;  // there were at least three repeats

  /// Beyond noise: the interval excludes 1, and the medians are more than 1% apart.
  [[nodiscard]] bool is_faster() const;
  [[nodiscard]] bool is_slower() const;
  [[nodiscard]] bool is_resolved() const { return is_faster() || is_slower(); }

  /// "1.22x (1.18 to 1.27)"
  [[nodiscard]] std::string figures() const;

  /// "cannot resolve under 4%", which is the largest difference that the interval allows.
  [[nodiscard]] std::string doubt() const;

  [[nodiscard]] std::string text() const { return is_resolved() ? figures() : doubt(); }
};

/// A line on what the spreads and intervals in a table's summary mean.
std::string repeats_note(const Row& row);

}  // namespace clatter
