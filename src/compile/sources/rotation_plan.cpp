#include "compile/sources/rotation_plan.hpp"

#include "physics/sampling_tables.hpp"

namespace clatter {

shared::Table pack_stops(const std::vector<Turn>& turns, double arc, PlanBuilder& builder) {
  std::vector<shared::GantryStop> stops;
  for (const Turn& turn : turns)
    stops.push_back({static_cast<float>((turn.angle - arc / 2) / full_turn),
                     static_cast<float>(arc / full_turn)});
  return builder.tables.add_records(stops);
}

shared::RotationPlan pack(const Rotation& rotation, PlanBuilder& builder) {
  const auto& [axis, center, from, to, views, angles, feed, modulation, repeats] = rotation;
  shared::RotationPlan plan{
      .axis = to_point(axis),
      .center = to_point(builder.world.local(center)),
      .first_turn =
          static_cast<float>(feed != 0 ? from / full_turn : std::remainder(from / full_turn, 1)),
      .turns = static_cast<float>((to - from) / full_turn / std::max(views, 1U)),

      .views = static_cast<int>(views),
      .feed = static_cast<float>(feed)};
  if (angles.empty() && modulation.x.empty()) return plan;

  // A continuous current changes in steps of half a degree.
  const std::vector<Turn> all = rotation.turns(
      views > 0 ? views : 1 + static_cast<std::size_t>(720 * std::abs(to - from) / full_turn));
  std::vector<double> currents;
  for (const Turn& turn : all) currents.push_back(turn.current);
  plan.stops = pack_stops(all, views > 0 ? 0 : (to - from) / all.size(), builder);
  plan.alias = builder.tables.add_records(alias_columns(currents));
  plan.stop_count = static_cast<int>(all.size());
  return plan;
}

}  // namespace clatter
