// `geometry.structures`: from an RTSTRUCT, or from a mask for each.
#include <fmt/core.h>

#include "io/deck/labelled_runs.hpp"
#include "io/deck/phantom_section.hpp"
#include "io/dicom/structure_set.hpp"
#include "model/figures.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::size_t max_structures = 1000;

std::vector<std::string> add_outlined(const Value& file, Canvas& canvas) {
  if (canvas.orientation().patient == PatientAxes::ras)
    file.fail(
        "its contours are in DICOM's axes, and the phantom in NIfTI's; give the phantom `frame: "
        "lps`");
  const auto outlined = file.read_file(
      [](const auto& path) { return dicom::read_structure_set(dicom::read(path, "RTSTRUCT")); });
  std::vector<double> heights;
  for (const dicom::OutlinedStructure& each : outlined) {
    const std::string& frame = canvas.so_far().frame;
    if (!frame.empty() && !each.frame.empty() && each.frame != frame)
      file.fail(
          "its frame of reference is not the CT's, so it was drawn on another scan; export the two "
          "together");
    for (const Contour& contour : each.contours) heights.push_back(contour.z);
  }
  const ContourPlanes planes(heights, canvas.grid()[2]);
  std::vector<std::string> overridden;
  std::vector<std::string> missed;
  for (const dicom::OutlinedStructure& each : outlined) {
    canvas.add_structure({each.name, planes.voxels_inside(each.contours, canvas.grid())});
    if (canvas.so_far().structures.back().runs.empty() && !each.contours.empty())
      missed.push_back(in_quotes(each.name));
    if (each.density && !each.contours.empty()) overridden.push_back(each.name);
  }
  if (!missed.empty()) file.warn(fmt::format("no voxel's centre lies in {}", listed(missed)));
  return overridden;
}

void add_mask(const Value& entry, Canvas& canvas) {
  if (entry.is_map()) allow_image_keys(entry, {});
  const Image image = entry.is_map() ? read_image_keys(entry, canvas.orientation())
                                     : read_image_file(entry, canvas.orientation());
  Structure structure{checked_name(entry.key(), entry)};
  entry.blame([&] {
    for_each_labelled_run(canvas.grid(), image, [&](VoxelRange run, std::uint64_t stored) {
      if (checked_label(image.encoding.value(stored)) != 0) structure.runs.push_back(run);
    });
  });
  if (structure.runs.empty()) entry.warn("no voxel's centre lies in this mask");
  canvas.add_structure(std::move(structure));
}

}  // namespace

std::vector<std::string> add_structures(const Value& section, Canvas& canvas) {
  section.allow({"file", "masks"});
  const Value given = section.one_of({"file", "masks"});
  std::vector<std::string> overridden;
  if (given.key() == "file") {
    overridden = add_outlined(given, canvas);
  } else {
    for (const Value& entry : given.entries()) add_mask(entry, canvas);
  }
  if (canvas.so_far().structures.size() > max_structures)
    given.fail(fmt::format("past the limit of {} structures", max_structures));
  return overridden;
}

}  // namespace clatter
