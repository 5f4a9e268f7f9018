#include "io/deck/import.hpp"

#include <fmt/core.h>

#include <set>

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

bool refers_to(const Dataset& from, dicom::Tag sequence, const Dataset& to) {
  return std::ranges::any_of(from.items(sequence), [&](const Dataset& item) {
    return item.text(tag::referenced_instance) == to.text(tag::instance_uid);
  });
}

struct Case {
  dicom::Series ct;
  Dataset plan;
  std::vector<Dataset> structures;  // none or one
  std::vector<Dataset> doses;       // that of the whole plan first
};

Case find_case(const fs::path& folder) {
  const std::vector<Dataset> headers = dicom::read_folder(folder, dicom::Depth::with_subfolders);
  const auto all_of = [&](const char* modality) {
    std::vector<Dataset> found;
    std::ranges::copy_if(headers, std::back_inserter(found),
                         [&](const Dataset& each) { return each.text(tag::modality) == modality; });
    return found;
  };
  const auto require_one = [&](std::size_t count, const char* what) {
    if (count == 1) return;
    throw InputError(
        count == 0
            ? fmt::format("{} holds no {}; export it too", folder.string(), what)
            : fmt::format(
                  "{} is mixed: {} of its files or series are a {}; keep one case in a folder",
                  folder.string(), count, what));
  };
  std::set<std::string> patients;
  for (const Dataset& header : headers) {
    if (header.has(tag::patient_id)) patients.insert(header.text(tag::patient_id));
  }
  const std::vector<Dataset> plans = all_of("RTPLAN");
  require_one(plans.size(), "plan");
  Case found{.plan = plans[0], .structures = all_of("RTSTRUCT"), .doses = all_of("RTDOSE")};
  dicom::fraction_groups(found.plan);

  std::vector<dicom::Series> series = dicom::ct_series_in(headers);
  if (series.size() > 1 && patients.size() <= 1) {
    const auto elsewhere = [&](const dicom::Series& each) {
      return each[0].text(tag::frame_uid) != found.plan.text(tag::frame_uid);
    };
    if (!std::ranges::all_of(series, elsewhere)) std::erase_if(series, elsewhere);
  }
  require_one(series.size(), "CT");
  found.ct = std::move(series[0]);

  const auto unplanned = [&](const Dataset& set) {
    return !refers_to(found.plan, tag::referenced_structure_sets, set);
  };
  if (!std::ranges::all_of(found.structures, unplanned)) std::erase_if(found.structures, unplanned);
  if (!found.structures.empty()) require_one(found.structures.size(), "structure set");
  std::erase_if(found.doses, [](const Dataset& dose) { return !dose.has(tag::dose_scaling); });
  std::ranges::stable_partition(
      found.doses, [](const Dataset& dose) { return dose.text(tag::dose_summation) == "PLAN"; });
  for (const Dataset& dose : found.doses) {
    if (dose.text(tag::frame_uid) != found.ct[0].text(tag::frame_uid))
      dose.fail("its frame of reference is not the CT's; keep one case in a folder");
  }
  return found;
}

/// Adds the overrides' materials to `materials`.
std::string shape_lines(const std::vector<dicom::OutlinedStructure>& structures,
                        std::string& materials) {
  std::vector<std::string> kept;
  std::string overrides;
  bool has_body = false;
  std::set<double> densities;
  for (const dicom::OutlinedStructure& each : structures) {
    if (each.contours.empty()) continue;
    has_body = has_body || each.kind == "EXTERNAL";
    if (each.kind == "EXTERNAL" || each.kind == "SUPPORT" || each.kind == "FIXATION")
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
        "    # Air outside the body and the couch, as a planning system has it. Delete this to "
        "keep the CT there.\n"
        "    - {{type: structure, structure: [{}], outside: true, material: air}}\n",
        joined(kept));
  }
  if (!overrides.empty())
    lines += "    # The planning system's overrides, as water of the same electron density.\n" +
             overrides;
  return lines.empty() ? "" : "  shapes:\n" + lines;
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

std::string imported_deck(const fs::path& folder, const fs::path& deck, const fs::path& machine,
                          Observer& observer) {
  const Case found = find_case(folder);
  const auto from_deck = [&](const fs::path& path) {
    return scalar(fs::proximate(path, fs::absolute(deck).parent_path()).string());
  };
  const std::vector<dicom::FractionGroup> groups = dicom::fraction_groups(found.plan);
  observer.note(fmt::format("Found a CT of {} slices, {}, and a plan of {} beams in {} fractions.",
                            found.ct.size(), name_of(dicom::patient_position(found.ct[0])),
                            groups[0].beams.size(), groups[0].fractions));
  if (groups.size() > 1)
    observer.warn(
        fmt::format("the plan has {} fraction groups, and the deck takes the first; "
                    "`fraction_group` chooses another",
                    groups.size()));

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
  if (found.structures.empty()) {
    observer.warn("found no structures, so the CT outside the body stays as it is");
  } else {
    const auto structures = dicom::read_structure_set(found.structures[0]);
    observer.note(fmt::format("Found {} structures.", structures.size()));
    geometry += fmt::format("  structures: {{file: {}}}\n", from_deck(found.structures[0].file)) +
                shape_lines(structures, materials);
    tallies += "  structures: {type: structures, score: dose}\n";
  }
  return fmt::format(
      "title: Recalculation of a plan\nhistories: 1e11  # the most; the run ends at the error "
      "below\nstop: {{relative_error: 1%}}\n"
      "variance_reduction: auto\nscale: {{fractions: {}}}\n{}geometry:\n{}"
      "source:\n  type: plan\n  file: {}\n  fraction_group: {}\n  machine: {}\nphysics: "
      "{{photon_cutoff: 10 keV}}\ntallies:\n{}",
      groups[0].fractions > 0 ? "all" : "1", materials.empty() ? "" : "materials:\n" + materials,
      geometry, from_deck(found.plan.file), groups[0].number,
      machine.empty() ? "generic  # not your machine" : from_deck(machine), tallies);
}

}  // namespace clatter
