#include "jobs/validate/validation.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

/// Whether our noise is small against the tolerance, or against the reference's. No NaN is.
bool is_quiet(const CheckedValue& value) {
  return std::isfinite(value.ours) &&
         value.ours_error <=
             std::max(value.tolerance * value.basis / allowed_errors, value.reference_error);
}

template <class Part>
Verdict worst_verdict(const std::vector<Part>& parts) {
  Verdict worst = Verdict::skipped;
  for (const Part& part : parts) worst = std::max(worst, verdict(part));
  return worst;
}

}  // namespace

double CheckedValue::combined_error() const { return std::hypot(ours_error, reference_error); }

double CheckedValue::allowance() const {
  return std::min(tolerance + allowed_errors * combined_error() / basis,
                  2 * tolerance + allowed_errors * ours_error / basis);
}

Verdict judge(const CheckedValue& value) {
  if (std::abs(value.difference()) > value.allowance()) return Verdict::miss;
  return is_quiet(value) && std::abs(value.difference()) <= 2 * value.tolerance
             ? Verdict::pass
             : Verdict::inconclusive;
}

Verdict judge_known(const CheckedValue& value, double pinned, double leeway) {
  if (std::abs(value.ours - pinned) > leeway + allowed_errors * value.ours_error)
    return Verdict::miss;
  return is_quiet(value) ? Verdict::known : Verdict::inconclusive;
}

Verdict verdict(const Check& check) {
  return std::ranges::max(check.values, {}, &CheckedValue::verdict).verdict;
}

Verdict verdict(const CaseResult& result) { return worst_verdict(result.checks); }
Verdict verdict(const Validation& validation) { return worst_verdict(validation.cases); }

}  // namespace clatter
