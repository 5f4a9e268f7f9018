#include "binding.hpp"
#include "result/analysis/comparison.hpp"
#include "result/analysis/dose_volume.hpp"

namespace clatter::python {
namespace {

/// Calls `judge` with the two results, or with copies where something is to be selected or made
/// dense.
template <class Judge>
auto judged(const Result& a, const Result& b, const std::vector<std::string>& selections,
            bool sparse, const Judge& judge) {
  const nb::gil_scoped_release released;
  if (sparse || (selections.empty() && !a.matrix && !b.matrix)) return judge(a, b);
  std::array sides{a, b};
  select_in_all(sides, selections);
  return judge(sides[0], sides[1]);
}

nb::tuple by_statistics(const Result& a, const Result& b, const std::string& tally,
                        const std::vector<std::string>& selections) {
  const StatisticalComparison found = judged(a, b, selections, stay_sparse(a, b, selections),
                                             [&](const Result& ours, const Result& theirs) {
                                               return compare_by_statistics(ours, theirs, tally);
                                             });
  nb::list rows;
  for (const auto& row : found.rows) {
    rows.append(nb::make_tuple(row.name, std::string(name_of(row.agreement))));
  }
  return nb::make_tuple(std::string(name_of(found.agreement)), rows, found.report);
}

/// `options` are the texts of --gamma, --threshold, --pass, --normalize and --mask.
nb::tuple by_gamma(const Result& a, const Result& b, const std::string& tally,
                   const std::vector<std::string>& selections,
                   const std::vector<std::string>& options, bool local) {
  GammaOptions criteria =
      parse_gamma_options(options.at(0), options.at(1), options.at(2), options.at(3));
  criteria.mask = options.at(4);
  criteria.criteria.local = local;
  const GammaComparison found =
      judged(a, b, selections, false, [&](const Result& ours, const Result& theirs) {
        return compare_by_gamma(ours, theirs, tally, criteria);
      });
  nb::list rows;
  for (const auto& [name, counts, pass_rate, map] : found.rows) {
    rows.append(nb::make_tuple(name, pass_rate, counts.passed, counts.failed, counts.outside));
  }
  return nb::make_tuple(!found.missed, rows, found.report + found.verdict);
}

/// For each structure: its name, volume, mean, and its doses at every 0.1% of the volume.
nb::tuple histograms(const Result& result, const std::string& tally) {
  const std::vector<DoseVolume> found = dose_volumes(dose_of(result, tally), result.patient.get());
  nb::list rows;
  for (const DoseVolume& each : found) {
    std::vector<double> doses;
    for (int step = 0; step <= 1000; ++step) doses.push_back(each.dose_to(step / 1000.0));
    rows.append(nb::make_tuple(each.name, each.volume, each.mean, doses));
  }
  return nb::make_tuple(rows, dose_volume_warnings(found));
}

}  // namespace

void bind_comparisons(nb::module_& module) {
  module.def("dvh", histograms);
  module.def("compare", by_statistics);
  module.def("gamma", by_gamma);
}

}  // namespace clatter::python
