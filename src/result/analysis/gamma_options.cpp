// The options of a gamma test, as people type them.
#include <fmt/format.h>

#include "result/analysis/comparison.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter {
namespace {

/// "10%" or "0.1". A bare 10 is refused, as a bare 1 could be either.
double share_option(const char* option, std::string_view text) {
  const double share = parse_option(option, text, Dimension::fraction);
  if (share >= 0 && (share < 1 || (share == 1 && text.ends_with('%')))) return share;
  throw InputError(fmt::format("{}: give a percentage from 0% to 100%, with its % sign", option));
}

GammaCriteria gamma_criteria(std::string_view text) {
  const std::vector<std::string_view> parts = split_words(text, ",/");
  if (parts.size() == 2 && trimmed(parts[0]).ends_with('%') && !parse_number(trimmed(parts[1]))) {
    const GammaCriteria criteria{share_option("--gamma", trimmed(parts[0])),
                                 parse_option("--gamma", trimmed(parts[1]), Dimension::length)};
    if (criteria.dose > 0 && criteria.distance > 0) return criteria;
  }
  throw InputError(
      "--gamma: give a dose and a distance above zero, with their units, as in 2%,2mm");
}

}  // namespace

GammaOptions parse_gamma_options(std::string_view criteria, std::string_view threshold,
                                 std::string_view pass, std::string_view normalize) {
  if (!normalize.empty() && normalize != "max") throw InputError("--normalize takes only: max");
  GammaOptions options{.criteria = gamma_criteria(criteria), .normalize = !normalize.empty()};
  if (!threshold.empty()) options.criteria.threshold = share_option("--threshold", threshold);
  if (!pass.empty()) options.pass_rate = share_option("--pass", pass);
  return options;
}

}  // namespace clatter
