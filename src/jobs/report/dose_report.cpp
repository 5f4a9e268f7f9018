#include "jobs/report/dose_report.hpp"

#include <fmt/format.h>

#include "jobs/report/html.hpp"
#include "jobs/report/sections.hpp"
#include "result/analysis/dose_volume.hpp"
#include "result/analysis/reference_dose.hpp"
#include "result/analysis/tally_pairs.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::string cautions(const Result& result) {
  std::string text = html::element(
      "aside", "clatter is not a medical device. This report is for research and teaching.");
  if (result.deck.find("machine: generic") != std::string::npos) {
    text += html::element("aside",
                          "The beams are those of a generic linac. It is not your machine: its "
                          "leaves may put a modulated plan up to 20% off.");
  }
  if (!result.run.complete) text += html::element("aside", "The run was not finished.");
  return text;
}

}  // namespace

std::string dose_report(const Result& result, const std::string& tally, const Result* reference,
                        GammaOptions options) {
  Array dose = dose_of(result, tally);
  if (!result.patient || !dose.mesh()) {
    throw InputError(
        "a report needs a mesh of dose on a DICOM CT or with structures; `plot` draws other "
        "results");
  }
  const std::string name = dose.name;
  std::optional<Array> wanted;
  std::string remarks;
  if (reference) {
    TallyPair pair = std::move(pair_tallies(result, *reference, name, remarks).front());
    check_units(result, *reference, pair, remarks);
    dose = std::move(pair.a);
    wanted = std::move(pair.b);
  }
  const std::string unit = result.run.scale ? "Gy" : "Gy per particle";
  const ReferenceDose peak = reference_dose(dose);
  const RunInfo& run = result.run;

  std::string body = cautions(result);
  body += html::element(
      "p", fmt::format("{}The peak is {:.4g} {}, and the noise above half of it {:.2g}%. {}{:.3g} "
                       "histories ran on {}, with clatter {}; the digest is {}.",
                       run.fractions > 0
                           ? fmt::format("The run is for {}. ", counted(run.fractions, "fraction"))
                           : "",
                       peak.value, unit, 100 * relative_error_near_peak(dose, peak), remarks,
                       static_cast<double>(run.histories), run.engine.device, result.version,
                       run.digest));
  ShownDose shown{*result.patient, dose, unit};
  GammaComparison gamma;
  if (reference) {
    options.with_map = true;
    gamma = compare_by_gamma(result, *reference, name, options);
    shown.reference = &*wanted;
    shown.gamma = &gamma.rows.front().map;
    options.with_map = false;
    options.normalize = true;
    body += html::element("h2", "Gamma") +
            html::element("p",
                          "A is this result, and B the reference. A high pass rate can hide an "
                          "error in a target: `clatter verify` gives a verdict.") +
            html::element("pre", gamma.report) +
            html::element("pre", compare_by_gamma(result, *reference, name, options).report);
  }
  body += structures_section(shown) + slices_section(shown);
  return html::page(result.title.empty() ? "Dose report" : result.title, body);
}

}  // namespace clatter
