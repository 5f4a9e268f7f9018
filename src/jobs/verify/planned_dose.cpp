#include "jobs/verify/planned_dose.hpp"

#include <set>
#include "io/dicom/images.hpp"
#include "io/dicom/plan.hpp"
#include "io/dicom/tags.hpp"
#include "result/analysis/comparison.hpp"
#include "result/analysis/tally_pairs.hpp"

namespace clatter {

Array planned_dose(const dicom::Case& files) {
  if (files.doses.empty())
    throw InputError("the folder holds no RTDOSE to judge against; export the plan's dose too");
  const std::string plan = dicom::uid_key(files.plan.text(dicom::tag::instance_uid));
  const std::vector<dicom::FractionGroup> groups = dicom::fraction_groups(files.plan);
  std::vector<PlannedBeam> beams;
  for (const dicom::FractionGroup& group : groups) {
    if (group.fractions == 0)
      files.plan.fail(
          "it does not say how many fractions it has, so its whole dose is unknown; export it with "
          "them");
    for (const auto& [number, units] : group.beams) beams.push_back({plan, group.number, number});
  }

  const auto is_whole = [](const dicom::Dataset& dose) {
    return dose.text(dicom::tag::dose_summation) == "PLAN";
  };
  std::optional<Array> sum;
  for (const dicom::Dataset& header : files.doses) {
    if (is_whole(files.doses[0]) && !is_whole(header)) continue;
    const DoseLabel label = dicom::dose_label(header);
    if (!label.obstacle.empty()) header.fail(label.obstacle);
    if (label.relative) header.fail("its DoseUnits are not GY; export the dose in gray");
    if (std::ranges::any_of(label.parts,
                            [&](const DoseLabel::Part& part) { return part.plan != plan; }))
      header.fail("it holds the dose of other plans too; export this plan's alone");
    std::set<std::uint64_t> fractions;
    for (PlannedBeam& beam : beams) {
      if (!holds_beam(label, beam)) continue;
      if (++beam.deliveries > 1)
        header.fail(fmt::format(
            "it is a second dose for beam {}; keep only the one to judge against", beam.number));
      fractions.insert(
          std::ranges::find(groups, beam.group, &dicom::FractionGroup::number)->fractions);
    }
    Array dose = dicom::read_dose(header);
    if (label.one_fraction && fractions.size() > 1)
      header.fail("it is for one fraction, and does not say of which group");
    if (label.one_fraction && !fractions.empty())
      multiply(dose, static_cast<double>(*fractions.begin()));
    if (!sum) {
      sum = std::move(dose);
    } else if (same_bins(*sum, dose)) {
      std::ranges::transform(sum->mean, dose.mean, sum->mean.begin(), std::plus{});
    } else {
      header.fail("its grid is not that of the other doses; export the whole plan's dose");
    }
  }
  for (const PlannedBeam& beam : beams) {
    if (beam.deliveries == 0)
      throw InputError(
          fmt::format("no RTDOSE holds beam {} of fraction group {}; export the whole plan's dose",
                      beam.number, beam.group));
  }
  if (std::ranges::max(sum.value().mean) <= 0) files.doses[0].fail("its dose is 0 everywhere");
  sum->type = rtdose_type;
  return std::move(*sum);
}

}  // namespace clatter
