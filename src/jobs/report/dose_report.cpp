#include "jobs/report/dose_report.hpp"

#include <fmt/core.h>

#include "jobs/report/html.hpp"
#include "plot/patient_panels.hpp"
#include "result/analysis/reference_dose.hpp"
#include "result/analysis/tally_pairs.hpp"
#include "support/errors.hpp"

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

std::string structures_section(const Geometry& patient, const Array& dose, const Array* reference,
                               const std::string& unit) {
  if (patient.structures.empty()) return {};
  const std::vector<DoseVolume> ours = dose_volumes(dose, &patient);
  const std::vector<DoseVolume> theirs =
      reference ? dose_volumes(*reference, &patient) : std::vector<DoseVolume>{};
  std::vector<std::vector<std::string>> rows{dose_volume_headings(unit)};
  if (reference) rows[0].insert(rows[0].end(), {"Reference's mean", "Difference"});
  for (std::size_t i = 0; i < ours.size(); ++i) {
    std::vector<std::string>& row = rows.emplace_back(dose_volume_cells(ours[i]));
    if (!reference) continue;
    const double ratio = ours[i].mean / theirs[i].mean;
    row.insert(row.end(),
               {dose_volume_cells(theirs[i])[2],
                std::isfinite(ratio) ? fmt::format("{:+.1f}%", 100 * (ratio - 1)) : "-"});
  }
  std::string text = html::element("h2", "Structures");
  for (const std::string& warning : dose_volume_warnings(ours))
    text += html::element("aside", "Note that " + warning + ".");
  return text + html::table(rows) +
         inline_svg({.rows = {{dose_volume_panel(ours, theirs, unit)}},
                     .footnote = reference ? "Dashed: the reference." : ""});
}

std::string gamma_section(const Result& result, const std::string& tally, const Result& reference,
                          GammaOptions options, Vector through) {
  options.with_map = true;
  const GammaComparison absolute = compare_by_gamma(result, reference, tally, options);
  options.with_map = false;
  options.normalize = true;
  const GammaComparison normalized = compare_by_gamma(result, reference, tally, options);

  const Array& map = absolute.rows.front().map;
  const Grid grid = map.mesh().value();
  std::vector<Panel> panels;
  for (const Slice& slice : slices_through(through)) {
    Panel& panel = panels.emplace_back(slice_panel(grid, slice, bounds(grid)));
    mark_sides(panel, slice, map.orientation.patient);
    for (const std::size_t cell : cells_in(grid, slice))
      panel.map->values.push_back(map.mean[cell]);
    panel.map->scale = {.quantity = "gamma, absolute", .range = {{0, 2}}};
    panel.map->colour_bar = panels.size() == 3;
  }
  return html::element("h2", "Gamma") +
         html::element("p",
                       "A is this result, and B the reference. A high pass rate can hide an error "
                       "in a target, so this page gives no verdict.") +
         html::element("pre", absolute.report) + html::element("pre", normalized.report) +
         inline_svg({.rows = {panels}});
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
  const Vector through = center_of_cell(*dose.mesh(), peak.bin);
  const RunInfo& run = result.run;

  std::string body = cautions(result);
  body += html::element(
      "p", fmt::format("{}The peak is {:.4g} {}, and the noise above half of it {:.2g}%. {}{:.3g} "
                       "histories ran on {}, with clatter {}; the digest is {}.",
                       run.fractions > 0 ? fmt::format("The run is for {} fraction{}. ",
                                                       run.fractions, run.fractions == 1 ? "" : "s")
                                         : "",
                       peak.value, unit, 100 * relative_error_near_peak(dose, peak), remarks,
                       static_cast<double>(run.histories), run.engine.device, result.version,
                       run.digest));
  body += html::element("h2", "Dose") +
          inline_svg({.rows = {patient_panels(*result.patient, dose, peak.value, through)}});
  body += structures_section(*result.patient, dose, wanted ? &*wanted : nullptr, unit);
  if (reference) body += gamma_section(result, name, *reference, std::move(options), through);
  return html::page(result.title.empty() ? "Dose report" : result.title, body);
}

}  // namespace clatter
