#include "model/tallies/detector.hpp"

#include "model/problem.hpp"

namespace clatter {
namespace {

/// Whether the grid's middle and every source lie on the side to which the normal points.
bool faces_away(const Field& face, const Problem& problem) {
  const auto in_front = [&](Vector point) { return dot(point - face.center, face.normal()) > 0; };
  const Box grid = bounds(problem.geometry->grid);
  return in_front(center_of(grid)) &&
         std::ranges::all_of(problem.sources, [&](const Source& source) {
           const Box starts = starting_bounds(source).value_or(grid);
           for (int corner = 0; corner < 8; ++corner) {
             if (!in_front(corner_of(starts, corner))) return false;
           }
           return true;
         });
}

}  // namespace

Detector Detector::read(const Value& entry, const Geometry& /*geometry*/) {
  const Vector center = entry.at("center", "[0, 0, 40]").point();
  const Vector normal = entry.at("normal", "[0, 0, 1]").direction();
  if (!entry.find("size")) entry.fail("`size` is missing; add it, as in `size: [40, 40]`");
  const Field field = read_field(entry, center, normal, entry.find("up"));
  const std::vector<Value> counts = entry.at("pixels", "[256, 256]").items(2, "[256, 256]");
  return {field, {counts[0].count(1, max_axis_bins), counts[1].count(1, max_axis_bins)}};
}

void Detector::check(const Problem& problem, const World& world, const Findings& findings) const {
  if (problem.geometry->boundary == Boundary::periodic) {
    findings.refuse(
        "a detector has no place in a periodic grid; remove it, or make the boundary open");
  }
  if (std::ranges::any_of(problem.sources, [](const Source& source) {
        return source.rotation && source.rotation->moves();
      })) {
    findings.doubt(
        "the source turns and this detector stands still, so most views miss it or cross "
        "it aslant; for one projection, give `rotation` an `angle`");
  }
  if (faces_away(face, problem)) {
    findings.at("normal").doubt(
        "this points back at the grid and the source, and a detector scores only photons that fly "
        "along its normal; reverse it");
  }
  if (problem.geometry->surround && !within({face.center, face.center}, world.outer())) {
    findings.at("center").doubt(fmt::format(
        "this lies beyond the surround ({}), so the last of the way there is vacuum; give "
        "geometry.surround a `from` and a `to` that hold it",
        extent_text(world.outer())));
  }
}

std::vector<Coordinate> Detector::axes(const Geometry& /*geometry*/) const {
  const auto across = [](const char* letter, Vector half, std::size_t count) {
    return binned_axis(letter, "cm", uniform_axis(-length(half), length(half), count));
  };
  return {named_axis("scatter", scatter_class_names), across("v", face.v, pixels[1]),
          across("u", face.u, pixels[0])};
}

void Detector::pack(PlanBuilder& builder, const Scoring& /*scoring*/,
                    shared::TallyPlan& plan) const {
  const Box world = builder.world.outer();
  const Vector size = world.to - world.from;
  const Vector normal = face.normal();
  double reach = 1e-3 * length(size);  // for rounding
  for (std::size_t a = 0; a < 3; ++a) reach += std::abs(normal[a]) * size[a] / 2;
  builder.features.inner_detectors |=
      std::abs(dot(world.from + 0.5 * size - face.center, normal)) <= reach;
  plan.detector = {to_point(builder.world.local(face.center)),
                   to_point(face.normal()),
                   to_point(pixels[0] / (2 * dot(face.u, face.u)) * face.u),
                   to_point(pixels[1] / (2 * dot(face.v, face.v)) * face.v),
                   static_cast<int>(pixels[0]),
                   static_cast<int>(pixels[1])};
}

}  // namespace clatter
