// What a validation found, as plain values.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace clatter {

/// From best to worst, so that the verdict on several is the largest. Only the files of release 1.1
/// hold `reported`.
enum class Verdict { skipped, reported, pass, known, inconclusive, miss };

constexpr auto names(Verdict /*tag*/) {
  return std::array{"skipped", "reported", "pass", "known difference", "inconclusive", "miss"};
}

/// How many standard errors, ours and the reference's combined, add to a tolerance.
inline constexpr double allowed_errors = 3;

/// One of our values beside its reference. Errors are one standard error.
struct CheckedValue {
  double x = 0;       // on its check's axis; its index where there is none
  std::string label;  // the same in words: "z 2.25 cm", "liver"; empty for a lone value
  double ours = 0;
  double ours_error = 0;
  double reference = 0;
  double reference_error = 0;
  double basis = 0;      // what differences are fractions of: the reference, or its peak
  double tolerance = 0;  // a fraction of the basis
  Verdict verdict = Verdict::skipped;
  double beside = 0;  // another code's result, where the check names one

  /// Ours minus the reference, as a fraction of the basis.
  [[nodiscard]] double difference() const { return (ours - reference) / basis; }
  [[nodiscard]] double combined_error() const;
  /// The largest size of `difference` that is no miss.
  [[nodiscard]] double allowance() const;
};

/// Values that belong together, such as a depth curve.
struct Check {
  std::string name;
  std::string unit;
  std::string axis;                  // "z (cm)"; empty where the values have only labels
  bool of_peak = false;              // the basis is the largest reference value
  std::vector<CheckedValue> values;  // at least one
  std::string beside;                // that code
  std::string reason;                // for a known difference
};

struct CaseResult {
  std::string name;  // "tg195/case2/mono/15deg"
  std::string title;
  std::string origin;   // of the reference values: a credit to show with them
  std::string skipped;  // why it did not run; empty if it did
  std::uint64_t histories = 0;
  std::string digest;  // as `clatter run` gives for the deck
  double seconds = 0;  // set-up included
  std::vector<Check> checks;
};

struct Validation {
  std::string device;  // empty if no case needed one
  bool full = false;
  std::vector<CaseResult> cases;
};

/// A miss when the difference exceeds the allowance, or twice the tolerance beyond our own noise.
/// Otherwise inconclusive when it exceeds twice the tolerance or our noise is too large, and else a
/// pass.
Verdict judge(const CheckedValue& value);

/// The same against a value that was pinned in place of the reference, with a tolerance of its own.
Verdict judge_known(const CheckedValue& value, double pinned, double leeway);

Verdict verdict(const Check& check);
Verdict verdict(const CaseResult& result);
Verdict verdict(const Validation& validation);

}  // namespace clatter
