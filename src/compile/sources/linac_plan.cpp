#include "compile/sources/linac_plan.hpp"

#include "compile/sources/energy_plan.hpp"

namespace clatter {
namespace {

static_assert(radial_nodes == shared::RADIAL_NODES && radial_step == RADIAL_STEP);

float single(double value) { return static_cast<float>(value); }

/// With two shut tracks at each end, so that every track in use has neighbours.
std::vector<shared::LeafPair> leaf_rows(const Beam& beam, const ControlPoint& from,
                                        const ControlPoint& to) {
  const shared::LeafPair shut{1e4, 1e4, 0, 0};
  std::vector<shared::LeafPair> rows{shut, shut};
  for (std::size_t pair = 0; pair < from.leaves.size(); ++pair) {
    const auto [left, right] = from.leaves[pair];
    rows.push_back({single(left), single(right), single(to.leaves[pair][0] - left),
                    single(to.leaves[pair][1] - right), single(beam.leaf_boundaries->edges[pair]),
                    single(beam.leaf_boundaries->edges[pair + 1])});
  }
  rows.insert(rows.end(), 2, shut);
  return rows;
}

shared::LinacSegment segment_row(const Beam& beam, std::size_t number, const World& world) {
  const ControlPoint& from = beam.points[number];
  const ControlPoint& to = beam.points[number + 1];
  const Vector center = world.local(beam.isocenter);
  const auto [x, y, z] = couch_axes(beam.position);
  const auto turns = [](double degrees) { return single(std::remainder(degrees, 360) / 360); };
  const auto moves = [&](std::size_t a, std::size_t side) {
    return single(to.jaws[a][side] - from.jaws[a][side]);
  };
  return {single(from.jaws[0][0]),
          single(from.jaws[0][1]),
          single(from.jaws[1][0]),
          single(from.jaws[1][1]),
          moves(0, 0),
          moves(0, 1),
          moves(1, 0),
          moves(1, 1),
          turns(from.collimator),
          turns(from.gantry),
          turns(-from.couch),
          single((to.collimator - from.collimator) / 360),
          single((to.gantry - from.gantry) / 360),
          single((from.couch - to.couch) / 360),
          single(center[0]),
          single(center[1]),
          single(center[2]),
          single(y[2]),
          single(z[0]),
          single(z[1])};
}

}  // namespace

shared::LinacPlan pack(const Delivery& delivery, PlanBuilder& builder) {
  const Machine& machine = delivery.machine();
  std::vector<shared::LinacSegment> segments;
  std::vector<shared::LeafPair> leaves;
  std::vector<int> first_leaves;
  for (const auto& [number, point] : delivery.segments()) {
    const Beam& beam = delivery.beams()[number];
    segments.push_back(segment_row(beam, point, builder.world));
    first_leaves.push_back(static_cast<int>(leaves.size()));
    append(leaves, leaf_rows(beam, beam.points[point], beam.points[point + 1]));
  }
  std::vector<shared::Patch> patches;
  for (const auto& [x, y, time, duration, bound, segment, track, source] : delivery.patches()) {
    patches.push_back({single(x[0]), single(x[1] - x[0]), single(y[0]), single(y[1] - y[0]),
                       single(time), single(duration), single(bound), segment,
                       track < 0 ? track : track + first_leaves[segment], source});
  }

  std::vector<shared::Spot> spots;
  std::vector<float> radial;
  for (const auto& [name, mode] : machine.modes) {
    for (int source = 0; source < sources_a_mode; ++source) {
      const HeadSource& spot = head_source(mode, source);
      const shared::EnergyPlan energy = pack_pieces(spot.spectrum, builder);
      const auto [x_gain, x_lean] = projection(machine, spot, machine.jaw_distances[0]);
      const auto [y_gain, y_lean] = projection(machine, spot, machine.jaw_distances[1]);
      const auto [gain, lean] = projection(machine, spot, machine.source_axis_distance);
      spots.push_back({single(spot.sigma[0]), single(spot.sigma[1]), single(gain), single(lean),
                       single(x_gain), single(x_lean), single(y_gain), single(y_lean),
                       energy.pieces, energy.alias, energy.count,
                       single(machine.leaves.distance - spot.distance)});
      const auto [fluence, softening] = head_curves(mode, source);
      for (const RadialCurve& curve : {fluence, softening}) {
        for (const auto& point : curve.points) radial.push_back(single(point[1]));
      }
    }
  }
  const Leaves& own = machine.leaves;
  TableBuffer& tables = builder.tables;
  return {tables.add_records(patches),
          tables.add_records(alias_columns(delivery.weights())),
          tables.add_records(segments),
          tables.add_records(leaves),
          tables.add_records(spots),
          tables.add_words(radial),
          static_cast<int>(patches.size()),
          single(own.distance / machine.source_axis_distance),
          single(machine.source_axis_distance - own.distance),
          single(std::log(own.transmission)),
          single(1 / std::max(own.tip(), 1e-6)),
          single(own.tongue)};
}

}  // namespace clatter
