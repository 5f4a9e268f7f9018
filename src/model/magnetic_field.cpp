#include "model/magnetic_field.hpp"

#include <fmt/format.h>

#include "model/figures.hpp"

namespace clatter {
namespace {

/// At each control point of each linac.
std::vector<Vector> fields_of_machines(const Problem& problem) {
  std::vector<Vector> fields;
  for (const Source& source : problem.sources) {
    const Linac* const linac = std::get_if<Linac>(&source.emitter);
    for (const Beam& beam : linac ? std::span(linac->delivery->beams()) : std::span<const Beam>{}) {
      for (const ControlPoint& point : beam.points)
        fields.push_back(
            in_patient(linac->delivery->machine().magnetic_field, {.couch = point.couch}, beam));
    }
  }
  return fields;
}

}  // namespace

Vector read_magnetic_field(const Value& map) {
  map.allow({"strength", "direction"});
  const Value strength = map.at("strength", "1.5 T");
  const double tesla = strength.not_negative(Dimension::magnetic_field);
  if (tesla > 30 || (tesla > 0 && tesla < 1e-6))
    strength.fail("give 0 T, or a field from 1e-6 to 30 T");
  const Value direction = map.at("direction", "[0, 0, 1]");
  return tesla * (direction.is_list() ? direction.direction()
                                      : unmoved.steps[direction.choice(axis_names)]);
}

std::optional<Vector> magnetic_field_of(const Problem& problem) {
  const std::vector<Vector> fields = fields_of_machines(problem);
  const Vector field =
      problem.physics.magnetic_field.value_or(fields.empty() ? Vector{} : fields[0]);
  return length(field) > 0 ? std::optional(field) : std::nullopt;
}

void check_magnetic_field(const Problem& problem, const Findings& findings) {
  const std::optional<Vector>& given = problem.physics.magnetic_field;
  const std::vector<Vector> fields = fields_of_machines(problem);
  const auto differs_from = [&](Vector one) {
    return std::ranges::any_of(
        fields, [&](Vector each) { return length(each - one) > 1e-3 * length(each + one); });
  };
  if (given && differs_from(*given) &&
      std::ranges::any_of(fields, [](Vector each) { return length(each) > 0; }))
    findings.at("physics")
        .at("magnetic_field")
        .doubt("this takes the place of the machine's own field, which is another");
  if (!given && !fields.empty() && differs_from(fields[0]))
    findings.at("source").refuse(
        "the magnetic field stays with the room, and these beams differ in their couch angle or "
        "their machine; run each in a deck of its own");
  if (!magnetic_field_of(problem)) return;
  if (problem.physics.electrons == ElectronMode::local)
    findings.at("physics")
        .at("electrons")
        .refuse("a magnetic field bends only electrons that move; use auto or transport");
  const bool comes_from_outside = std::ranges::any_of(problem.sources, [&](const Source& source) {
    return emits_charged(source) &&
           !within(starting_bounds(source).value_or(world_box(problem)), world_box(problem));
  });
  for (const Tally& tally : problem.tallies) {
    const std::optional<Detector> surface = surface_of(tally);
    if (!surface || !counts_charged(tally)) continue;
    const bool is_outside = std::ranges::any_of(surface->faces(problem), [&](const Field& face) {
      return !within({face.center, face.center}, world_box(problem));
    });
    if (comes_from_outside || is_outside)
      findings.at("tallies")
          .at(tally.name)
          .refuse(fmt::format("in a magnetic field, electrons are scored only within the grid and "
                              "its surround; widen one of those to hold the {}",
                              is_outside ? "plane" : "source"));
  }
}

}  // namespace clatter
