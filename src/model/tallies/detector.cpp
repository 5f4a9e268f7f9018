#include "model/tallies/detector.hpp"

#include "model/problem.hpp"

namespace clatter {
namespace {

/// Whether the grid's middle and every source lie on the side to which the normal points.
bool faces_away(const Field& face, const Problem& problem) {
  const auto in_front = [&](Vector point) { return dot(point - face.center, face.normal()) > 0; };
  const Box grid = bounds(problem.geometry->grid);
  if (!in_front(center_of(grid))) return false;
  return std::ranges::all_of(problem.sources, [&](const Source& source) {
    const Box starts = starting_bounds(source).value_or(grid);
    for (int corner = 0; corner < 8; ++corner) {
      if (!in_front(corner_of(starts, corner))) return false;
    }
    return true;
  });
}

/// Where a source stands in each view.
std::vector<Turn> stands_of(const Source& source) {
  const std::optional<Rotation>& rotation = source.rotation ? source.rotation : source.fixed_turn;
  std::vector<Turn> turns =
      rotation ? rotation->turns(std::max(rotation->views, 1U)) : std::vector<Turn>{};
  for (Turn& turn : turns) turn.current = 1;
  return turns;
}

void check_following(const Problem& problem, const Findings& findings) {
  const std::vector<Turn> first = stands_of(problem.sources[0]);
  for (const Source& source : problem.sources) {
    if (source.rotation && source.rotation->views == 0)
      findings.refuse("the source turns continuously; give its `rotation` some `views`");
    if (stands_of(source) != first)
      findings.refuse("the sources differ in their `rotation`; give all the same");
  }
}

}  // namespace

Detector Detector::read(const Value& entry, const Geometry& /*geometry*/) {
  const Vector center = entry.at("center", "[0, 0, 40]").point();
  const Vector normal = entry.at("normal", "[0, 0, 1]").direction();
  if (!entry.find("size")) entry.fail("`size` is missing; add it, as in `size: [40, 40]`");
  const Field field = read_field(entry, center, normal, entry.find("up"));
  const std::vector<Value> counts = entry.at("pixels", "[256, 256]").items(2, "[256, 256]");
  Detector own{field, {counts[0].count(1, max_axis_bins), counts[1].count(1, max_axis_bins)}};
  if (const auto follows = entry.find("follows_source")) own.follows_source = follows->boolean();
  if (const auto only = entry.find("only")) own.classes = only->choice<Classes>();
  if (const std::optional<Value> radius = entry.find("curve_radius")) {
    own.radius = radius->positive(Dimension::length);
    if (length(field.u) > 1.5 * own.radius)
      radius->fail("the detector would bend through over 170 degrees");
  }
  return own;
}

void Detector::check(const Problem& problem, const World& world, const Findings& findings) const {
  if (problem.geometry->boundary == Boundary::periodic) {
    findings.refuse(
        "a detector has no place in a periodic grid; remove it, or make the boundary open");
  }
  if (follows_source) {
    check_following(problem, findings.at("follows_source"));
  } else if (std::ranges::any_of(problem.sources, [](const Source& source) {
               return source.rotation && source.rotation->moves();
             })) {
    findings.doubt(
        "the source turns and this detector stands still, so most views miss it or cross "
        "it aslant; add `follows_source: true`, or for one projection give `rotation` an `angle`");
  }
  if (const double top = top_energy(problem.sources);
      !response.x.empty() && response.x.back() < 0.999 * top)
    findings.at("response")
        .doubt(fmt::format("the table ends under {}, and its last value holds up to there",
                           energy_text(top)));
  const std::vector<Field> all = faces(problem);
  if (follows_source
          ? dot(center_of(bounds(problem.geometry->grid)) - all[0].center, all[0].normal()) > 0
          : faces_away(face, problem)) {
    findings.at("normal").doubt(
        "this points back at the grid and the source, and a detector scores only photons that fly "
        "along its normal; reverse it");
  }
  const auto is_outside = [&](const Field& each) {
    return !within({each.center, each.center}, world.outer());
  };
  if (problem.geometry->surround && std::ranges::any_of(all, is_outside)) {
    findings.at("center").doubt(fmt::format(
        "this lies beyond the surround ({}), so the last of the way there is vacuum; give "
        "geometry.surround a `from` and a `to` that hold it",
        extent_text(world.outer())));
  }
}

std::vector<std::string> Detector::class_names() const {
  return {
      scatter_class_names.begin() + (classes == Classes::scatter ? 1 : 0),
      classes == Classes::primary ? scatter_class_names.begin() + 1 : scatter_class_names.end()};
}

const Rotation* Detector::gantry(const Problem& problem) const {
  const std::optional<Rotation>& rotation = problem.sources[0].rotation;
  return follows_source && rotation ? &*rotation : nullptr;
}

std::vector<Field> Detector::faces(const Problem& problem) const {
  std::vector<Field> all;
  for (const Turn& turn : follows_source ? stands_of(problem.sources[0]) : std::vector<Turn>{})
    all.push_back(turn.field(face));
  return all.empty() ? std::vector{face} : all;
}

bool Detector::can_trace(const Problem& problem) const {
  constexpr std::size_t most_sources = 64;
  constexpr std::size_t most_materials = 256;
  return problem.sources.size() <= most_sources &&
         problem.geometry->materials.size() <= most_materials &&
         std::ranges::all_of(problem.sources, [&](const Source& source) {
           return std::holds_alternative<Divergent>(source.emitter) && !emits_charged(source) &&
                  source.beamlet_weights.empty() && (!source.rotation || follows_source);
         });
}

std::vector<Coordinate> Detector::axes(const Geometry& /*geometry*/) const {
  const auto across = [](const char* letter, Vector half, std::size_t count) {
    return binned_axis(letter, "cm", uniform_axis(-length(half), length(half), count));
  };
  return {named_axis("scatter", class_names()), across("v", face.v, pixels[1]),
          across("u", face.u, pixels[0])};
}

}  // namespace clatter
