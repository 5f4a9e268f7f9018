// Compares a result A with a reference B, and words the verdict.
#pragma once

#include <optional>
#include <string>

#include "results/gamma.hpp"
#include "results/result.hpp"

namespace clatter {

/// A run, or outside data as a result with one tally and no histories.
struct Compared {
  Result result;
  std::optional<Lattice> points;  // of a measured curve; empty on an axis that it does not give

  [[nodiscard]] bool is_run() const { return result.run.histories > 0; }
};

struct Comparison {
  bool missed = false;
  std::string report;
};

struct GammaOptions {
  GammaCriteria criteria;
  double pass_rate = 0.95;
  bool normalize = false;  // scale A so that its maximum is B's
};

/// An empty `tally` means the totals and every tally that two runs share, or the one that best
/// suits outside data. Both functions throw InputError where the two cannot be compared.
Comparison compare_by_statistics(const Compared& a, const Compared& b, const std::string& tally);
Comparison compare_by_gamma(const Compared& a, const Compared& b, const std::string& tally,
                            const GammaOptions& options);

}  // namespace clatter
