#include "model/sources/rotation.hpp"

#include <numbers>

#include "model/figures.hpp"
#include "model/limits.hpp"

namespace clatter {
namespace {

double read_radians(const Value& angle) {
  const double degrees = angle.quantity(Dimension::angle);
  if (std::abs(degrees) > 36'000) angle.fail("past the limit of 100 turns; check the unit");
  return degrees * std::numbers::pi / 180;
}

}  // namespace

Vector Turn::vector(Vector before) const {
  Vector after = rotated(before, axis, angle);
  // A quarter turn should leave a beam exactly along an axis.
  for (double& part : after) part = std::abs(part) < 1e-14 * length(before) ? 0 : part;
  return after;
}

Rotation Rotation::read(const Value& map) {
  map.allow({"axis", "center", "from", "to", "views", "angle"});
  Rotation rotation;
  if (const Value axis = map.at("axis", "z"); axis.is_list()) {
    rotation.axis = axis.direction();
  } else {
    rotation.axis[axis.choice(axis_names)] = 1;
  }
  const Node zero = scalar_node("0");
  rotation.center =
      map.get("center", Node{.kind = Node::Kind::list, .items = {zero, zero, zero}}).point();
  if (const std::optional<Value> angle = map.find("angle")) {
    map.forbid({"from", "to", "views"}, "`angle` is one fixed turn; remove one or the other");
    rotation.from = rotation.to = read_radians(*angle);
    return rotation;
  }
  rotation.from = read_radians(map.get("from", "0"));
  rotation.to = read_radians(map.get("to", "360"));
  if (const std::optional<Value> count = map.find("views"))
    rotation.views = count->count(1, max_views);
  return rotation;
}

std::vector<Turn> Rotation::turns(std::size_t most) const {
  const bool each_view = views > 0 && views <= most;
  std::vector<Turn> all(each_view ? views : most, {axis, center});
  for (std::size_t k = 0; k < all.size(); ++k) {
    all[k].angle = from + (k + (each_view ? 0 : 0.5)) * (to - from) / all.size();
  }
  return all;
}

shared::RotationPlan Rotation::pack(PlanBuilder& builder) const {
  constexpr double turn = 2 * std::numbers::pi;
  builder.features.rotation = builder.features.entry = true;
  return {.axis = to_point(axis),
          .center = to_point(builder.world.local(center)),
          .first_turn = static_cast<float>(std::remainder(from / turn, 1)),
          .turns = static_cast<float>((to - from) / turn / std::max(views, 1U)),
          .rotates = 1,
          .views = static_cast<int>(views)};
}

}  // namespace clatter
