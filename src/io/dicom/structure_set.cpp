#include "io/dicom/structure_set.hpp"

#include <fmt/format.h>
#include "io/dicom/character_sets.hpp"
#include "io/dicom/tags.hpp"
#include "model/belonging.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter::dicom {
namespace {

Contour read_contour(const Dataset& item, const std::string& name) {
  const std::vector<double> mm = item.numbers(tag::contour_data);
  const auto is_far = [](double coordinate) { return std::abs(coordinate) > 1e5; };
  if (mm.empty() || mm.size() % 3 != 0 ||
      3 * item.number(tag::contour_points, mm.size() / 3.0) != mm.size() ||
      std::ranges::any_of(mm, is_far))
    item.fail(fmt::format("a contour of {} is damaged; export it again", in_quotes(name)));
  if (item.has(tag::contour_offset) && length(item.point(tag::contour_offset)) > 0)
    item.fail(fmt::format("a contour of {} has a ContourOffsetVector; export it on the CT's slices",
                          in_quotes(name)));
  Contour contour{.z = mm[2] / 10, .toggles = item.text(tag::contour_type) == "CLOSEDPLANAR_XOR"};
  for (std::size_t i = 0; i < mm.size(); i += 3) {
    if (std::abs(mm[i + 2] - mm[2]) > 0.15) {
      item.fail(fmt::format(
          "a contour of {} does not lie in an axial plane; export it on the CT's slices",
          in_quotes(name)));
    }
    contour.points.push_back({mm[i] / 10, mm[i + 1] / 10});
  }
  return contour;
}

/// Lines among closed contours, or in place of a body's or a target's, would leave a hole in it.
std::vector<Contour> read_contours(const std::vector<const Dataset*>& outlines,
                                   const OutlinedStructure& structure) {
  std::vector<Contour> contours;
  const Dataset* line = nullptr;
  for (const Dataset* const outline : outlines) {
    for (const Dataset& item : outline->items(tag::contours)) {
      const std::string type = item.text(tag::contour_type);
      if (type == "CLOSED_PLANAR" || type == "CLOSEDPLANAR_XOR") {
        contours.push_back(read_contour(item, structure.name));
      } else if (type == "OPEN_PLANAR" || type == "OPEN_NONPLANAR") {
        line = &item;
      } else if (type != "POINT") {
        item.fail(
            fmt::format("a contour of {} has the ContourGeometricType {}, which is not standard; "
                        "export closed contours",
                        in_quotes(structure.name), in_quotes(type)));
      }
    }
  }
  const std::string& kind = structure.kind;
  if (line && (!contours.empty() || structure.overridden || kind == "EXTERNAL" || kind == "ORGAN" ||
               kind.ends_with("TV"))) {
    line->fail(
        fmt::format("a contour of {} has the ContourGeometricType {}, and encloses nothing; close "
                    "it, or delete it",
                    in_quotes(structure.name), line->text(tag::contour_type)));
  }
  return contours;
}

void observe(const Dataset& observation, OutlinedStructure& structure) {
  if (observation.has(tag::interpreted_type))
    structure.kind = observation.text(tag::interpreted_type);
  structure.overridden |=
      observation.has(tag::material_id) || observation.has(tag::physical_properties);
  for (const Dataset& property : observation.items(tag::physical_properties)) {
    const std::string what = property.text(tag::physical_property);
    if (what == "REL_ELEC_DENSITY" || (what == "REL_MASS_DENSITY" && !structure.density))
      structure.density = property.number(tag::physical_property_value);
  }
  if (structure.density.value_or(0) < 0 || structure.density > 25)
    observation.fail(fmt::format("{} has the density {:g}, which no material has",
                                 in_quotes(structure.name), *structure.density));
}

}  // namespace

std::vector<OutlinedStructure> read_structure_set(const Dataset& set, const Identity& ct,
                                                  const Axis& slices) {
  if (!set.has(tag::structure_rois) || !set.has(tag::roi_contours) ||
      !set.has(tag::roi_observations))
    set.fail("it lacks its structures, their contours or their types; export it again");
  std::map<int, std::vector<const Dataset*>> outlines;
  for (const Dataset& outline : set.items(tag::roi_contours))
    outlines[outline.whole(tag::referenced_roi)].push_back(&outline);

  std::vector<OutlinedStructure> all;
  std::vector<int> numbers;
  for (const Dataset& roi : set.items(tag::structure_rois)) {
    Identity identity = identity_of(set);
    identity.frame = uid_key(roi.text(tag::referenced_frame_uid));
    blaming(set, [&] { require_same_scan(identity, ct); });
    const int number = roi.whole(tag::roi_number);
    if (std::ranges::count(numbers, number) > 0)
      set.fail(fmt::format("two structures have the ROINumber {}; export it again", number));
    numbers.push_back(number);
    outlines[number];
    std::string name =
        printable(decoded_text(roi.text(tag::roi_name),
                               (roi.has(tag::character_set) ? roi : set).text(tag::character_set)));
    while (name.empty() || std::ranges::count(all, name, &OutlinedStructure::name) > 0)
      name += fmt::format("{}({})", name.empty() ? "" : " ", number);
    OutlinedStructure& structure =
        all.emplace_back(OutlinedStructure{.name = name, .number = number});
    for (const Dataset* const outline : outlines[number]) {
      const std::vector<Dataset>& contours = outline->items(tag::contours);
      if (contours.size() == 1 && contours[0].text(tag::contour_type) == "POINT" &&
          contours[0].numbers(tag::contour_data).size() == 3)
        structure.point = contours[0].point(tag::contour_data);
    }
    for (const Dataset& observation : set.items(tag::roi_observations)) {
      if (observation.whole(tag::referenced_roi) == number) observe(observation, structure);
    }
  }
  if (outlines.size() > numbers.size())
    set.fail("some of its contours belong to no structure; export it again");
  parallel_ranges(all.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    all[i].slabs =
        slabs_of(read_contours(outlines.at(numbers[i]), all[i]), slices,
                 all[i].kind == "EXTERNAL"                               ? Gaps::bridged
                 : all[i].kind == "SUPPORT" || all[i].kind == "FIXATION" ? Gaps::bridged_if_even
                                                                         : Gaps::separate);
  });
  return all;
}

std::vector<std::string> series_under(const Dataset& set) {
  std::vector<std::string> uids;
  for (const Dataset& frame : set.items(tag::referenced_frames)) {
    for (const Dataset& study : frame.items(tag::referenced_studies)) {
      for (const Dataset& series : study.items(tag::referenced_series))
        uids.push_back(series.text(tag::series_uid));
    }
  }
  return uids;
}

}  // namespace clatter::dicom
