#include "io/dicom/dose_points.hpp"

#include "io/dicom/character_sets.hpp"
#include "io/dicom/plan.hpp"
#include "io/dicom/tags.hpp"
#include "support/text_table.hpp"

namespace clatter::dicom {
namespace {

std::string readable(const Dataset& plan, const Dataset& item, Tag which) {
  return printable(decoded_text(item.text(which), plan.text(tag::character_set)));
}

}  // namespace

std::vector<ReferencePoint> reference_points(const Dataset& plan,
                                             const std::vector<OutlinedStructure>& structures) {
  std::vector<ReferencePoint> points;
  for (const Dataset& item : plan.items(tag::dose_references)) {
    std::string name = readable(plan, item, tag::dose_reference_description);
    if (name.empty()) name = "number " + item.text(tag::dose_reference_number);
    const auto marker = std::ranges::find(structures, item.number(tag::referenced_roi, NAN),
                                          &OutlinedStructure::number);
    if (item.has(tag::dose_reference_point)) {
      points.push_back({name, item.point(tag::dose_reference_point)});
    } else if (marker != structures.end() && marker->point) {
      points.push_back({name, *marker->point});
    }
  }
  return points;
}

BeamDose beam_dose(const Dataset& plan, int group, int beam) {
  BeamDose found{readable(plan, beam_item(plan, beam), tag::beam_name)};
  for (const Dataset& item : plan.items(tag::fraction_groups)) {
    for (const Dataset& reference : item.items(tag::referenced_beams)) {
      if (item.whole(tag::fraction_group_number) != group ||
          reference.whole(tag::referenced_beam) != beam)
        continue;
      found.dose = reference.number(tag::beam_dose, NAN);
      if (reference.has(tag::beam_dose_point)) found.at = reference.point(tag::beam_dose_point);
      found.nominal = item.text(tag::beam_dose_meaning) == "FRACTION_LEVEL" ||
                      reference.text(tag::beam_dose_type) == "EFFECTIVE";
    }
  }
  return found;
}

}  // namespace clatter::dicom
