#include "model/belonging.hpp"
#include <algorithm>

#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace clatter {
namespace {

/// The letters of the family name and the given name. Programs differ in the rest.
std::string name_letters(const std::string& name) {
  std::vector<std::string_view> parts = split(split(name, '=')[0], '^');
  parts.resize(2);
  std::string letters = lowercase(parts[0]) + lowercase(parts[1]);
  std::erase_if(letters, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
  return letters;
}

bool holds(const DoseLabel::Part& part, const PlannedBeam& beam) {
  return part.plan == beam.plan && part.group.value_or(beam.group) == beam.group &&
         (part.beams.empty() || std::ranges::count(part.beams, beam.number) > 0);
}

}  // namespace

void require_same_scan(const Identity& object, const Identity& ct) {
  const auto differ = [&](std::string Identity::*field) {
    return !(object.*field).empty() && !(ct.*field).empty() && object.*field != ct.*field;
  };
  if (differ(&Identity::frame)) {
    throw InputError(
        "its frame of reference is not the CT's, so it belongs to another scan; export the two "
        "together");
  }
  const std::string ours = name_letters(object.name);
  const std::string theirs = name_letters(ct.name);
  if (differ(&Identity::id) || differ(&Identity::patient) ||
      !(ours.starts_with(theirs) || theirs.starts_with(ours))) {
    throw InputError(
        "its PatientID or PatientName is not the CT's, so it belongs to another patient; export "
        "the two together");
  }
  if (object.position && ct.position && object.position != ct.position) {
    throw InputError(
        fmt::format("its PatientPosition is {} and the CT's is {}, so the patient did not lie as "
                    "planned; export the CT that it was planned on",
                    name_of(*object.position), name_of(*ct.position)));
  }
}

bool holds_beam(const DoseLabel& dose, const PlannedBeam& beam) {
  return dose.parts.empty() ||
         std::ranges::any_of(dose.parts, [&](const auto& part) { return holds(part, beam); });
}

void require_same_beams(const DoseLabel& dose, const std::vector<PlannedBeam>& run) {
  if (!dose.obstacle.empty()) throw InputError(dose.obstacle);
  if (run.empty()) return;
  for (const DoseLabel::Part& part : dose.parts) {
    if (std::ranges::count(run, part.plan, &PlannedBeam::plan) == 0)
      throw InputError("it is the dose of another plan than the run's; export this plan's dose");
  }
  std::vector<std::string> in_dose;
  std::vector<std::string> in_run;
  for (const PlannedBeam& beam : run) {
    const std::string name = fmt::format("{} of group {}", beam.number, beam.group);
    if (holds_beam(dose, beam)) in_dose.push_back(name);
    in_run.insert(in_run.end(), beam.deliveries, name);
  }
  if (in_dose == in_run) return;
  throw InputError(fmt::format(
      "it holds the beams {}, and the run {}; choose the same ones with the source's "
      "`fraction_group` and `beams`, or give the dose of the run's",
      in_dose.empty() ? "of another fraction group" : listed(in_dose, 8), listed(in_run, 8)));
}

std::optional<DoseLabel::Part> delivered_part(const std::vector<PlannedBeam>& run) {
  const PlannedBeam& first = *std::ranges::max_element(run, {}, &PlannedBeam::deliveries);
  DoseLabel::Part beams{first.plan, first.group};
  for (const PlannedBeam& beam : run) {
    if (beam.deliveries > 0) beams.beams.push_back(beam.number);
  }
  for (const DoseLabel::Part& part : {{first.plan}, {first.plan, first.group}, beams}) {
    if (std::ranges::all_of(run, [&](const PlannedBeam& beam) {
          return beam.deliveries == (holds(part, beam) ? 1 : 0);
        }))
      return part;
  }
  return std::nullopt;
}

void choose_leaves(const std::vector<Beam>& beams, Machine& machine) {
  const auto same = [](const Axis& a, const Axis& b) {
    return std::ranges::equal(a.edges, b.edges,
                              [](double x, double y) { return std::abs(x - y) < 0.01; });
  };
  const auto suits = [&](const Leaves& leaves, const Beam& beam) {
    if (leaves.boundaries.empty() || beam.leaf_boundaries.empty())
      return beam.leaf_boundaries.size() < 2;
    return std::ranges::is_permutation(leaves.boundaries, beam.leaf_boundaries, same);
  };
  const auto text = [](const std::vector<Axis>& layers) {
    std::vector<std::string> each;
    for (const Axis& axis : layers)
      each.push_back(fmt::format("{} pairs from {:g} to {:g} cm, the thinnest {:.3g} mm wide",
                                 axis.bins(), axis.from(), axis.to(), 10 * finest_width(axis)));
    return each.empty() ? "one layer" : joined(each, ", and ");
  };
  for (const Beam& beam : beams) {
    if (std::ranges::none_of(machine.collimators,
                             [&](const Leaves& own) { return suits(own, beam); }))
      throw InputError(
          fmt::format("the plan's leaves ({}) are not the machine's ({}); give the plan's own "
                      "machine, or mend `leaves.boundaries` in its file",
                      text(beam.leaf_boundaries), text(machine.leaves().boundaries)));
    std::erase_if(machine.collimators, [&](const Leaves& own) { return !suits(own, beam); });
  }
}

}  // namespace clatter
