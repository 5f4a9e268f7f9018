#include "jobs/import/overrides.hpp"

#include <set>
#include "support/text.hpp"

namespace clatter {

Painting painting_of(std::vector<dicom::OutlinedStructure> structures,
                     const std::vector<int>& boli) {
  std::erase_if(structures, [](const auto& each) { return each.slabs.empty(); });
  // An override within another, such as an implant within its artefact, is painted after it.
  std::ranges::stable_sort(structures, std::greater{},
                           [](const auto& each) { return volume_of(each.slabs); });
  Painting painting;
  std::vector<std::string> kept;
  std::string overrides;
  std::set<double> densities;
  for (const dicom::OutlinedStructure& each : structures) {
    if (each.kind == "EXTERNAL" || each.kind == "SUPPORT" || each.kind == "FIXATION" ||
        each.kind == "BOLUS")
      kept.push_back(yaml_scalar(each.name));
    if (!each.density || (each.kind == "BOLUS" && std::ranges::count(boli, each.number) == 0))
      continue;
    const double density = std::max(*each.density, 0.0012);
    if (densities.insert(density).second)
      painting.materials +=
          fmt::format("  water at {0:g}: {{base: water, density: {0:g}}}\n", density);
    overrides += fmt::format("    - {{type: structure, structure: {}, material: water at {:g}}}\n",
                             yaml_scalar(each.name), density);
    painting.words.push_back(
        fmt::format("{} is water at {:g} g/cm3.", in_quotes(each.name), density));
  }
  if (std::ranges::count(structures, "EXTERNAL", &dicom::OutlinedStructure::kind) > 0) {
    painting.shapes = fmt::format(
        "    # Air outside the body, the couch and any bolus, as a planning system has it. Delete "
        "this to keep the CT there.\n"
        "    - {{type: structure, structure: [{}], outside: true, material: air}}\n",
        joined(kept));
    painting.words.push_back(fmt::format("All outside {} is air.", joined(kept)));
  }
  if (!overrides.empty())
    painting.shapes +=
        "    # The planning system's overrides, as water of the same electron density.\n" +
        overrides;
  if (!painting.shapes.empty()) painting.shapes.insert(0, "  shapes:\n");
  if (!painting.materials.empty()) painting.materials.insert(0, "materials:\n");
  return painting;
}

void check_structures(const std::vector<dicom::OutlinedStructure>& structures,
                      const dicom::Dataset& set, const Grid& ct, Observer& observer) {
  for (const dicom::OutlinedStructure& each : structures) {
    if (each.slabs.empty()) continue;
    const std::string name = in_quotes(each.name);
    if (each.kind == "SUPPORT" && !each.overridden)
      observer.warn(
          fmt::format("the file gives the couch {} no density, so it stays as the CT has it; if "
                      "the planning system overrides it, add a shape that does",
                      name));
    const Box box = bounds(each.slabs);
    const double beyond = std::max((ct[2].from() - box.from[2]) / ct[2].width(0),
                                   (box.to[2] - ct[2].to()) / ct[2].width(ct[2].bins() - 1));
    if (each.kind == "EXTERNAL" && !each.density && beyond > 0.75)
      set.fail(fmt::format(
          "the body {} is drawn on slices that the CT lacks; export the whole series", name));
  }
}

}  // namespace clatter
