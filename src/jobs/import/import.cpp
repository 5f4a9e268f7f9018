#include "jobs/import/import.hpp"

#include <fmt/core.h>

#include <set>

#include "io/deck/machine_file.hpp"
#include "io/dicom/case.hpp"
#include "io/dicom/images.hpp"
#include "io/dicom/plan.hpp"
#include "io/dicom/structure_set.hpp"
#include "io/dicom/tags.hpp"
#include "model/figures.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

namespace fs = std::filesystem;
namespace tag = dicom::tag;
using dicom::Dataset;

/// As an item of a list, since that is where YAML is strictest.
std::string scalar(const std::string& text) {
  const std::string list = yaml_line({.kind = Node::Kind::list, .items = {scalar_node(text)}});
  return list.substr(1, list.size() - 2);
}

/// Adds the overrides' materials to `materials`.
std::string shape_lines(std::vector<dicom::OutlinedStructure> structures, std::string& materials) {
  // An override within another, such as an implant within its artefact, is painted after it.
  std::ranges::stable_sort(structures, std::greater{},
                           [](const auto& each) { return volume_of(each.slabs); });
  std::vector<std::string> kept;
  std::string overrides;
  bool has_body = false;
  std::set<double> densities;
  for (const dicom::OutlinedStructure& each : structures) {
    if (each.slabs.empty()) continue;
    has_body = has_body || each.kind == "EXTERNAL";
    if (each.kind == "EXTERNAL" || each.kind == "SUPPORT" || each.kind == "FIXATION" ||
        each.kind == "BOLUS")
      kept.push_back(scalar(each.name));
    // A bolus counts only in the beams that name it, and those are refused.
    if (!each.density || each.kind == "BOLUS") continue;
    const double density = std::max(*each.density, 0.0012);
    if (densities.insert(density).second)
      materials += fmt::format("  water at {0:g}: {{base: water, density: {0:g}}}\n", density);
    overrides += fmt::format("    - {{type: structure, structure: {}, material: water at {:g}}}\n",
                             scalar(each.name), density);
  }
  std::string lines;
  if (has_body) {
    lines = fmt::format(
        "    # Air outside the body, the couch and any bolus, as a planning system has it. Delete "
        "this to keep the CT there.\n"
        "    - {{type: structure, structure: [{}], outside: true, material: air}}\n",
        joined(kept));
  }
  if (!overrides.empty())
    lines += "    # The planning system's overrides, as water of the same electron density.\n" +
             overrides;
  return lines.empty() ? "" : "  shapes:\n" + lines;
}

void check_structures(const std::vector<dicom::OutlinedStructure>& structures, const Dataset& set,
                      const Grid& ct, Observer& observer) {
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

/// The source's lines for its machine and its calibration.
std::string machine_lines(const dicom::Case& found, const dicom::FractionGroup& group,
                          const ImportOptions& options, const std::string& file) {
  const std::string calibration =
      options.calibration ? fmt::format("  calibration: {}\n", yaml_line(*options.calibration))
                          : "";
  if (options.machine.empty() || options.machine == "generic")
    return "  machine: generic  # not your machine\n" + calibration;
  const Machine machine = machine_of(machine_tree(options.machine), options.machine);
  for (const auto& [number, units] : group.beams) {
    std::optional<Beam> beam;
    try {
      beam = dicom::read_beams(found.plan, {group.number, 1, {{number, units}}}, machine, {})[0];
    } catch (const InputError&) {
      continue;  // the deck's reader says so, and the deck can leave it out
    }
    dicom::blaming(found.plan, [&] { require_same_leaves(*beam, machine); });
  }
  return fmt::format("  machine: {}\n{}", file, calibration);
}

std::string axis_text(const Axis& axis) {
  if (evenly_spaced(axis))
    return fmt::format("{{from: {:.9g}, to: {:.9g}, bins: {}}}", axis.from(), axis.to(),
                       axis.bins());
  std::vector<std::string> edges;
  for (const double edge : axis.edges) edges.push_back(fmt::format("{:.9g}", edge));
  return '[' + joined(edges) + ']';
}

}  // namespace

std::string imported_deck(const fs::path& folder, const fs::path& deck,
                          const ImportOptions& options, Observer& observer) {
  const dicom::Case found = dicom::find_case(folder);
  const auto from_deck = [&](const fs::path& path) {
    return scalar(fs::proximate(path, fs::absolute(deck).parent_path()).string());
  };
  const std::vector<dicom::FractionGroup> groups = dicom::fraction_groups(found.plan);
  observer.note(fmt::format(
      "Found a CT of {} slices, {}, and a plan of {} beams in {} fractions.", found.ct.size(),
      found.ct[0].has(tag::patient_position) ? found.ct[0].text(tag::patient_position)
                                             : "of no stated position",
      groups[0].beams.size(), groups[0].fractions));
  if (groups.size() > 1)
    observer.warn(
        fmt::format("the plan has {} fraction groups, and the deck takes the first; "
                    "`fraction_group` chooses another",
                    groups.size()));

  if (groups[0].fractions == 0)
    observer.warn(
        "the plan does not say how many fractions it has, so the deck is for one; enter them under "
        "`scale`");
  // The folder names the series if it can, since a file's name may be a UID.
  const fs::path slice = found.ct[0].file;
  const bool alone =
      dicom::ct_series_in(dicom::read_folder(slice.parent_path(), dicom::Depth::with_subfolders))
          .size() == 1;
  std::string materials;
  std::string geometry = fmt::format(
      "  # The default ramp suits a scanner at about 120 kV. Give your own for a better dose.\n"
      "  phantom: {{file: {}, ramp: default}}\n",
      from_deck(alone ? slice.parent_path() : slice));
  std::string tallies =
      "  dose:\n    score: dose  # to each voxel's own material; `medium: water` gives dose to "
      "water\n";
  if (found.doses.empty()) {
    observer.note("Found no dose, so the mesh is the CT's voxels.");
  } else {
    observer.note(
        fmt::format("Found the dose {}, whose grid the mesh takes.", found.doses[0].file));
    const Grid grid = dicom::read_dose(found.doses[0]).mesh().value();
    for (std::size_t a = 0; a < 3; ++a)
      tallies += fmt::format("    {}: {}\n", axis_names[a], axis_text(grid[a]));
  }
  if (!found.structures) {
    observer.warn("found no structures, so the CT outside the body stays as it is");
  } else {
    const Grid ct = dicom::read_ct(found.ct).grid;
    const auto structures =
        dicom::read_structure_set(*found.structures, dicom::identity_of(found.ct[0]), ct[2]);
    observer.note(fmt::format("Found {} structures.", structures.size()));
    check_structures(structures, *found.structures, ct, observer);
    geometry += fmt::format("  structures: {{file: {}}}\n", from_deck(found.structures->file)) +
                shape_lines(structures, materials);
    tallies += "  structures: {type: structures, score: dose}\n";
  }
  return fmt::format(
      "title: Recalculation of a plan\nhistories: 1e11  # the most; the run ends at the error "
      "below\nstop: {{relative_error: 1%}}\n"
      "variance_reduction: auto\nscale: {{fractions: {}}}\n{}geometry:\n{}"
      "source:\n  type: plan\n  file: {}\n  fraction_group: {}\n{}physics: "
      "{{photon_cutoff: 10 keV}}\ntallies:\n{}",
      groups[0].fractions > 0 ? "all" : "1", materials.empty() ? "" : "materials:\n" + materials,
      geometry, from_deck(found.plan.file), groups[0].number,
      machine_lines(found, groups[0], options, from_deck(options.machine)), tallies);
}

}  // namespace clatter
