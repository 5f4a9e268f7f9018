#include "analysis/comparison.hpp"
#include "binding.hpp"

namespace clatter::python {
namespace {

/// Calls `judge` with the two results, or with copies where something is to be selected.
template <class Judge>
auto judged(const Result& a, const Result& b, const std::vector<std::string>& selections,
            const Judge& judge) {
  const nb::gil_scoped_release released;
  if (selections.empty()) return judge(a, b);
  std::array sides{a, b};
  select_in_all(sides, selections);
  return judge(sides[0], sides[1]);
}

nb::tuple by_statistics(const Result& a, const Result& b, const std::string& tally,
                        const std::vector<std::string>& selections) {
  const StatisticalComparison found =
      judged(a, b, selections, [&](const Result& ours, const Result& theirs) {
        return compare_by_statistics(ours, theirs, tally);
      });
  nb::list rows;
  for (const auto& row : found.rows) {
    rows.append(nb::make_tuple(row.name, std::string(name_of(row.agreement))));
  }
  return nb::make_tuple(std::string(name_of(found.agreement)), rows, found.report);
}

/// `options` are the texts of --gamma, --threshold, --pass and --normalize.
nb::tuple by_gamma(const Result& a, const Result& b, const std::string& tally,
                   const std::vector<std::string>& selections,
                   const std::vector<std::string>& options) {
  const GammaOptions criteria =
      parse_gamma_options(options.at(0), options.at(1), options.at(2), options.at(3));
  const GammaComparison found =
      judged(a, b, selections, [&](const Result& ours, const Result& theirs) {
        return compare_by_gamma(ours, theirs, tally, criteria);
      });
  nb::list rows;
  for (const auto& [name, counts, pass_rate] : found.rows) {
    rows.append(nb::make_tuple(name, pass_rate, counts.passed, counts.failed, counts.outside));
  }
  return nb::make_tuple(!found.missed, rows, found.report);
}

}  // namespace

void bind_comparisons(nb::module_& module) {
  module.def("compare", by_statistics);
  module.def("gamma", by_gamma);
}

}  // namespace clatter::python
