#include "compile/sources/linac_plan.hpp"

#include "compile/sources/energy_plan.hpp"
#include "model/linac/wedges.hpp"

namespace clatter {
namespace {

static_assert(radial_nodes == shared::RADIAL_NODES && radial_step == RADIAL_STEP);

float single(double value) { return static_cast<float>(value); }

/// With two shut tracks at each end, so that every track in use has neighbours.
std::vector<shared::LeafPair> leaf_rows(const Axis& boundaries, const std::vector<Opening>& from,
                                        const std::vector<Opening>& to) {
  const shared::LeafPair shut{1e4, 1e4, 0, 0};
  std::vector<shared::LeafPair> rows{shut, shut};
  for (std::size_t pair = 0; pair < from.size(); ++pair) {
    const auto [left, right] = from[pair];
    rows.push_back({single(left), single(right), single(to[pair][0] - left),
                    single(to[pair][1] - right), single(boundaries.edges[pair]),
                    single(boundaries.edges[pair + 1])});
  }
  rows.insert(rows.end(), 2, shut);
  return rows;
}

shared::LinacSegment segment_row(const Beam& beam, std::size_t number, const World& world) {
  const ControlPoint& from = beam.points[number];
  const ControlPoint& to = beam.points[number + 1];
  const Vector center = world.local(beam.isocenter);
  const auto [x, y, z] = couch_axes(beam);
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
          {{single(x[0]), single(x[1]), single(x[2])},
           {single(y[0]), single(y[1]), single(y[2])},
           {single(z[0]), single(z[1]), single(z[2])}}};
}

void add_wedge(const Beam& beam, const Machine& machine, PlanBuilder& builder,
               shared::LinacSegment& row) {
  const Wedge& wedge = wedge_of(beam, machine);
  row.wedge_x = single(along_wedge(*beam.wedge, 1, 0));
  row.wedge_y = single(along_wedge(*beam.wedge, 0, 1));
  std::vector<float> thicknesses;
  for (int node = -radial_nodes; node < radial_nodes; ++node)
    thicknesses.push_back(single(wedge.thickness.at(node * radial_step)));
  row.wedge = builder.tables.add_words(thicknesses);
  row.wedge_attenuation =
      pack_by_energy([&](double energy) { return wedge.attenuation(energy); }, builder);
}

}  // namespace

shared::LinacPlan pack(const Delivery& delivery, PlanBuilder& builder) {
  const Machine& machine = delivery.machine();
  std::vector<shared::LinacSegment> segments;
  std::vector<shared::LeafPair> leaves;
  std::vector<std::array<int, 2>> first_leaves;
  for (const auto& [number, point] : delivery.segments()) {
    const Beam& beam = delivery.beams()[number];
    segments.push_back(segment_row(beam, point, builder.world));
    if (beam.points[point].wedged) add_wedge(beam, machine, builder, segments.back());
    first_leaves.emplace_back();
    for (std::size_t layer = 0; layer < beam.leaf_boundaries.size(); ++layer) {
      first_leaves.back()[layer] = static_cast<int>(leaves.size());
      append(leaves, leaf_rows(beam.leaf_boundaries[layer], beam.points[point].layers[layer],
                               beam.points[point + 1].layers[layer]));
    }
  }
  std::vector<shared::Patch> patches;
  for (const auto& [x, y, time, duration, bound, segment, tracks, source] : delivery.patches()) {
    patches.push_back({single(x[0]),
                       single(x[1] - x[0]),
                       single(y[0]),
                       single(y[1] - y[0]),
                       single(time),
                       single(duration),
                       single(bound),
                       segment,
                       {tracks[0] + first_leaves[segment][0], tracks[1] + first_leaves[segment][1]},
                       source});
  }

  std::vector<shared::Spot> spots;
  std::vector<float> radial;
  for (const auto& [name, mode] : machine.modes) {
    const LeafOptics optics = machine.leaves().optics(name);
    for (int source = 0; source < source_count(mode); ++source) {
      const HeadSource& spot = head_source(mode, source);
      const shared::EnergyPlan energy = pack_pieces(spot.spectrum, builder);
      const auto [x_gain, x_lean] = projection(machine, spot, machine.jaw_distances[0]);
      const auto [y_gain, y_lean] = projection(machine, spot, machine.jaw_distances[1]);
      const auto [gain, lean] = projection(machine, spot, machine.source_axis_distance);
      spots.push_back(
          {single(spot.sigma[0]), single(spot.sigma[1]), single(gain), single(lean), single(x_gain),
           single(x_lean), single(y_gain), single(y_lean), energy.pieces, energy.alias,
           energy.count, single(machine.leaves().distance - spot.distance),
           single(std::log(optics.transmission)), single(1 / std::max(optics.tip, 1e-6))});
      const auto [fluence, softening] = head_curves(mode, source);
      for (const RadialCurve& curve : {fluence, softening}) {
        for (const auto& point : curve.points) radial.push_back(single(point[1]));
      }
    }
  }
  const Leaves& own = machine.leaves();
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

          single(own.tongue)};
}

}  // namespace clatter
