#include "app/validate/validation.hpp"

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

template <class Part>
Verdict worst_verdict(const std::vector<Part>& parts) {
  Verdict worst = Verdict::skipped;
  for (const Part& part : parts) worst = std::max(worst, verdict(part));
  return worst;
}

}  // namespace

double CheckedValue::combined_error() const { return std::hypot(ours_error, reference_error); }

double CheckedValue::allowance() const {
  return tolerance + allowed_errors * combined_error() / basis;
}

Verdict judge(const CheckedValue& value) {
  if (std::abs(value.difference()) > value.allowance()) return Verdict::miss;
  const double quiet_enough =
      std::max(value.tolerance * value.basis / allowed_errors, value.reference_error);
  // Written so that a value or an error that is not a number cannot pass.
  return std::isfinite(value.ours) && value.ours_error <= quiet_enough ? Verdict::pass
                                                                       : Verdict::inconclusive;
}

Verdict verdict(const Check& check) {
  return std::ranges::max(check.values, {}, &CheckedValue::verdict).verdict;
}

Verdict verdict(const CaseResult& result) { return worst_verdict(result.checks); }
Verdict verdict(const Validation& validation) { return worst_verdict(validation.cases); }

}  // namespace clatter
