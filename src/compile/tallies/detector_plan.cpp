#include "compile/tallies/detector_plan.hpp"

#include "compile/sources/energy_plan.hpp"
#include "compile/sources/rotation_plan.hpp"

namespace clatter {
namespace {

/// How far its sides come forward.
double bulge_of(const Detector& detector) {
  const double radius = detector.radius;
  return radius > 0 ? radius * (1 - std::cos(length(detector.face.u) / radius)) : 0;
}

void pack_parts(const Detector& detector, PlanBuilder& builder, shared::DetectorPlan& plan) {
  if (detector.radius > 0) {
    const double half = length(detector.face.u) / detector.radius;
    std::vector<float> tangents;
    for (const double angle : uniform_axis(-half, half, detector.pixels[0]).edges)
      tangents.push_back(static_cast<float>(std::tan(angle)));
    plan.tangents = builder.tables.add_words(tangents);
  }
  if (detector.absorber) {
    Material whole = detector.absorber->material;
    whole.density *= detector.absorber->thickness;
    plan.absorber = pack_attenuation(whole, builder);
  }
  if (const Curve& response = detector.response; !response.x.empty())
    plan.response = pack_by_energy(
        [&](double energy) { return response(std::max(energy, response.x[0])); }, builder);
  if (const std::optional<ScatterGrid>& grid = detector.grid) {
    plan.grid = {pack_attenuation(grid->strip.material, builder),
                 pack_attenuation(grid->gap.material, builder),
                 static_cast<float>(grid->ratio * grid->gap.thickness),
                 static_cast<float>(grid->strip.thickness),
                 static_cast<float>(grid->gap.thickness),
                 static_cast<float>(1 / grid->focus)};
  }
}

}  // namespace

shared::DetectorPlan pack(const Detector& detector, const Problem& problem, PlanBuilder& builder) {
  const Rotation* const turning = detector.gantry(problem);
  const Field own = turning ? detector.face : detector.faces(problem)[0];
  const auto [columns, rows] = detector.pixels;
  shared::DetectorPlan plan{
      .center = to_point(builder.world.local(own.center)),
      .normal = to_point(own.normal()),
      .to_u = to_point(columns / (2 * dot(own.u, own.u)) * own.u),
      .to_v = to_point(rows / (2 * dot(own.v, own.v)) * own.v),
      .pixels_u = static_cast<int>(columns),
      .pixels_v = static_cast<int>(rows),
      .pitch_u = static_cast<float>(2 * length(own.u) / columns),
      .pitch_v = static_cast<float>(2 * length(own.v) / rows),
      .first_class = detector.classes == Classes::scatter ? 1 : 0,
      .classes = static_cast<int>(detector.class_names().size()),
      .radius = static_cast<float>(detector.radius),
      .too_near =
          static_cast<float>(bulge_of(detector) + 0.6 * std::sqrt(length(own.u) * length(own.v)))};
  pack_parts(detector, builder, plan);
  if (!turning) return plan;

  const TagLayout tags = tag_layout(problem);
  plan.views = pack_stops(turning->turns(turning->views), 0, builder);
  plan.view_shift = tags.shift(TagKind::view);
  plan.view_mask = (1 << tags.width(TagKind::view)) - 1;
  plan.rotation = pack(*turning, builder);
  return plan;
}

int detector_traits(const Detector& detector, const Problem& problem, const World& world) {
  const Vector size = world.outer().to - world.outer().from;
  const auto cuts_world = [&](const Field& face) {
    double reach = 1e-3 * length(size);  // for rounding
    for (std::size_t a = 0; a < 3; ++a) reach += std::abs(face.normal()[a]) * size[a] / 2;
    const double ahead = dot(center_of(world.outer()) - face.center, face.normal());
    return ahead <= reach && ahead >= -reach - bulge_of(detector);
  };
  return (std::ranges::any_of(detector.faces(problem), cuts_world) ? shared::INNER_FACE : 0) |
         (detector.detection == Detection::forced ? shared::FORCED : 0);
}

}  // namespace clatter
