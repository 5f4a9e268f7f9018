#include "io/dicom/structure_set.hpp"

#include <fmt/core.h>

#include "io/dicom/tags.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter::dicom {
namespace {

Contour read_contour(const Dataset& item, const std::string& name) {
  const std::vector<double> mm = item.numbers(tag::contour_data);
  if (mm.empty() || mm.size() % 3 != 0)
    item.fail(fmt::format("a contour of {} is damaged", in_quotes(name)));
  Contour contour{mm[2] / 10};
  for (std::size_t i = 0; i < mm.size(); i += 3) {
    if (std::abs(mm[i + 2] - mm[2]) > 0.1) {
      item.fail(fmt::format(
          "a contour of {} does not lie in an axial plane; export it on the CT's slices",
          in_quotes(name)));
    }
    contour.points.push_back({mm[i] / 10, mm[i + 1] / 10});
  }
  return contour;
}

void observe(const Dataset& observation, OutlinedStructure& structure) {
  structure.kind = observation.text(tag::interpreted_type);
  for (const Dataset& property : observation.items(tag::physical_properties)) {
    const std::string what = property.text(tag::physical_property);
    if (what == "REL_ELEC_DENSITY" || (what == "REL_MASS_DENSITY" && !structure.density))
      structure.density = property.number(tag::physical_property_value);
  }
}

}  // namespace

std::vector<OutlinedStructure> read_structure_set(const Dataset& set) {
  if (!set.has(tag::structure_rois) || !set.has(tag::roi_contours) ||
      !set.has(tag::roi_observations))
    set.fail("it lacks its structures, their contours or their types; export it again");
  std::vector<OutlinedStructure> all;
  for (const Dataset& roi : set.items(tag::structure_rois)) {
    const double number = roi.number(tag::roi_number);
    std::string name = printable(as_utf8(roi.text(tag::roi_name)));
    while (name.empty() || std::ranges::count(all, name, &OutlinedStructure::name) > 0)
      name += fmt::format("{}({})", name.empty() ? "" : " ", number);
    OutlinedStructure& structure = all.emplace_back(
        OutlinedStructure{.name = name, .frame = frame_key(roi.text(tag::referenced_frame_uid))});
    for (const Dataset& outline : set.items(tag::roi_contours)) {
      if (outline.number(tag::referenced_roi) != number) continue;
      for (const Dataset& item : outline.items(tag::contours)) {
        if (item.text(tag::contour_type).starts_with("CLOSED"))
          structure.contours.push_back(read_contour(item, name));
      }
    }
    for (const Dataset& observation : set.items(tag::roi_observations)) {
      if (observation.number(tag::referenced_roi) == number) observe(observation, structure);
    }
  }
  return all;
}

}  // namespace clatter::dicom
