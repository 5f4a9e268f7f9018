#include "model/linac/delivery.hpp"

#include <numeric>
#include <span>

#include "model/sources/energy_plan.hpp"
#include "physics/sampling_tables.hpp"

namespace clatter {
namespace {

constexpr int sources_a_mode = 3;
constexpr double spot_reach = 3.5;    // in standard deviations; the rest of a spot is 0.02%
constexpr double longest_move = 0.5;  // cm, of a leaf or a jaw within one patch

const HeadSource& head_source(const BeamMode& mode, int source) {
  return source == 0 ? mode.target : source == 1 ? mode.scatter : mode.electrons;
}

/// The radial curves as kernels have them, so that a bound on these holds there.
RadialCurve tabulated(const std::function<double(double)>& function) {
  RadialCurve curve{{}};
  for (int node = 0; node < shared::RADIAL_NODES; ++node)
    curve.points.push_back({node * RADIAL_STEP, function(node * RADIAL_STEP)});
  return curve;
}

RadialCurve particle_fluence(const BeamMode& mode, int source) {
  return tabulated([&](double radius) {
    return source > 0 ? 1 : mode.fluence.at(radius) / mode.softening.at(radius);
  });
}

double highest_within(const RadialCurve& curve, Opening x, Opening y, double margin) {
  const auto nearest = [](Opening span) { return std::max({span[0], -span[1], 0.0}); };
  const double inner = std::hypot(nearest(x), nearest(y)) - margin;
  const double outer = std::hypot(std::max(-x[0], x[1]), std::max(-y[0], y[1])) + margin;
  double highest = std::max(curve.at(inner), curve.at(outer));
  for (const auto& [radius, value] : curve.points) {
    if (radius > inner && radius < outer) highest = std::max(highest, value);
  }
  return highest;
}

/// A ray from s across the spot, through u in the leaves' plane, passes a plane at this distance at
/// gain u + lean s. Both u and that are projected to the isocentre.
struct Projection {
  double gain, lean;
};

Projection projection(const Machine& machine, const HeadSource& source, double distance) {
  const double along = (distance - source.distance) / (machine.leaves.distance - source.distance);
  return {along * machine.leaves.distance / distance,
          (1 - along) * machine.source_axis_distance / distance};
}

Opening swept(const Opening& a, const Opening& b) {
  return {std::min(a[0], b[0]), std::max(a[1], b[1])};
}
Opening clipped(const Opening& a, const Opening& to) {
  return {std::max(a[0], to[0]), std::min(a[1], to[1])};
}

double longest_travel(const ControlPoint& from, const ControlPoint& to) {
  double longest = 0;
  const auto note = [&](const Opening& a, const Opening& b) {
    longest = std::max({longest, std::abs(a[0] - b[0]), std::abs(a[1] - b[1])});
  };
  for (std::size_t a = 0; a < 2; ++a) note(from.jaws[a], to.jaws[a]);
  for (std::size_t pair = 0; pair < from.leaves.size(); ++pair)
    note(from.leaves[pair], to.leaves[pair]);
  return longest;
}

/// A stretch of one track of leaves, with the most that they let through there.
struct Strip {
  Opening x, y;
  int track;  // negative where there are no leaves
  double transmission;
};

std::vector<Strip> strips_of(const Leaves& leaves, const Beam& beam, const ControlPoint& from,
                             const ControlPoint& to) {
  constexpr double far = 1e3;
  if (from.leaves.empty()) return {{{-far, far}, {-far, far}, -1, 1}};
  const Axis& boundaries = *beam.leaf_boundaries;
  const int count = static_cast<int>(boundaries.bins());
  // Two more tracks, which are always shut, lie beyond the outer leaves.
  std::vector<Strip> strips{{{-far, far}, {-far, boundaries.from()}, 1, leaves.transmission},
                            {{-far, far}, {boundaries.to(), far}, count + 2, leaves.transmission}};
  constexpr double thin = 0.1;  // of the tip
  for (int pair = 0; pair < count; ++pair) {
    const auto [left, right] = swept(from.leaves[pair], to.leaves[pair]);
    const double tip = leaves.tip();
    const double in_tip = std::pow(leaves.transmission, std::sqrt(thin));
    const std::array edges{-far,        left - tip, left - thin * tip, right + thin * tip,
                           right + tip, far};
    const std::array bounds{leaves.transmission, in_tip, 1.0, in_tip, leaves.transmission};
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      strips.push_back({{edges[i], edges[i + 1]},
                        {boundaries.edges[pair], boundaries.edges[pair + 1]},
                        pair + 2,
                        bounds[i]});
    }
  }
  return strips;
}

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

Delivery::Delivery(Machine machine, std::vector<Beam> beams)
    : machine_(std::move(machine)), beams_(std::move(beams)) {
  for (std::size_t beam = 0; beam < beams_.size(); ++beam) {
    const std::vector<ControlPoint>& points = beams_[beam].points;
    for (std::size_t point = 0; point + 1 < points.size(); ++point) {
      if (points[point + 1].monitor_units <= points[point].monitor_units) continue;
      segments_.push_back({beam, point});
      for (int source = 0; source < sources_a_mode; ++source) add_patches(segments_.back(), source);
    }
  }
  if (patches_.empty()) throw InputError("no monitor units pass the jaws");
}

std::size_t Delivery::mode_number(const Beam& beam) const {
  return std::distance(machine_.modes.begin(), machine_.modes.find(beam.mode));
}

void Delivery::add_patches(const Segment& segment, int source) {
  const Beam& beam = beams_[segment.beam];
  const BeamMode& mode = machine_.modes.at(beam.mode);
  const HeadSource& spot = head_source(mode, source);
  const RadialCurve fluence = particle_fluence(mode, source);
  const ControlPoint& first = beam.points[segment.point];
  const ControlPoint& last = beam.points[segment.point + 1];
  const Projection at_isocenter = projection(machine_, spot, machine_.source_axis_distance);
  const auto [across, along] = between(first, last, 0.5).jaws;
  const double per_area =
      machine_.photons_per_mu(mode, {across[1] - across[0], along[1] - along[0]}) * spot.share *
      at_isocenter.gain * at_isocenter.gain * (last.monitor_units - first.monitor_units);

  // The wide sources are weak, and their patches need not follow the leaves closely.
  const int parts = 1 + static_cast<int>(longest_travel(first, last) /
                                         (source == 0 ? longest_move : 4 * longest_move));
  for (int part = 0; part < parts; ++part) {
    const ControlPoint from = between(first, last, 1.0 * part / parts);
    const ControlPoint to = between(first, last, (part + 1.0) / parts);
    std::array<Opening, 2> lit{};
    for (std::size_t a = 0; a < 2; ++a) {
      const auto [gain, lean] = projection(machine_, spot, machine_.jaw_distances[a]);
      const auto [low, high] = swept(from.jaws[a], to.jaws[a]);
      const double margin = spot_reach * spot.sigma[a] * std::abs(lean);
      lit[a] = clipped({(low - margin) / gain, (high + margin) / gain},
                       {-1.25 * widest_opening, 1.25 * widest_opening});
    }
    for (const Strip& strip : strips_of(machine_.leaves, beam, from, to)) {
      const Opening x = clipped(strip.x, lit[0]);
      const Opening y = clipped(strip.y, lit[1]);
      if (x[0] >= x[1] || y[0] >= y[1]) continue;
      const double bound =
          strip.transmission *
          highest_within(fluence, x, y,
                         spot_reach * std::ranges::max(spot.sigma) * std::abs(at_isocenter.lean));
      const double weight = per_area * bound * (x[1] - x[0]) * (y[1] - y[0]) / parts;
      if (weight == 0) continue;
      weights_.push_back(weight);
      patches_.push_back({single(x[0]), single(x[1] - x[0]), single(y[0]), single(y[1] - y[0]),
                          single(1.0 * part / parts), single(1.0 / parts), single(bound),
                          static_cast<int>(segments_.size() - 1), strip.track,
                          static_cast<int>(mode_number(beam)) * sources_a_mode + source});
    }
  }
}

double Delivery::histories() const {
  return std::accumulate(weights_.begin(), weights_.end(), 0.0);
}

Spectrum Delivery::spectrum() const {
  std::map<int, double> weights;
  for (std::size_t i = 0; i < patches_.size(); ++i) weights[patches_[i].source] += weights_[i];
  Spectrum all;
  for (const auto& [source, weight] : weights) {
    const BeamMode& mode = std::next(machine_.modes.begin(), source / sources_a_mode)->second;
    const HeadSource& spot = head_source(mode, source % sources_a_mode);
    // The wide sources lose most of their histories to the jaws.
    for (const SpectrumBin& bin : spot.spectrum)
      all.emplace_back(bin).weight *= &spot == &mode.target ? weight : 0.1 * weight;
  }
  normalize_spectrum(all, 0);
  return all;
}

std::vector<Delivery::Moment> Delivery::moments(std::size_t count) const {
  std::vector<Moment> found;
  const double step = histories() / static_cast<double>(count);
  double ahead = step / 2;
  for (std::size_t i = 0; i < patches_.size(); ++i) {
    const auto [beam, point] = segments_[patches_[i].segment];
    const std::vector<ControlPoint>& points = beams_[beam].points;
    for (ahead -= weights_[i]; ahead < 0; ahead += step) {
      const double time = patches_[i].time + patches_[i].duration * (1 + ahead / weights_[i]);
      found.push_back({&beams_[beam], between(points[point], points[point + 1], time)});
    }
  }
  return found;
}

shared::LinacPlan Delivery::pack(PlanBuilder& builder) const {
  std::vector<shared::LinacSegment> segments;
  std::vector<shared::LeafPair> leaves;
  std::vector<int> first_leaves;
  for (const auto& [number, point] : segments_) {
    const Beam& beam = beams_[number];
    segments.push_back(segment_row(beam, point, builder.world));
    first_leaves.push_back(static_cast<int>(leaves.size()));
    append(leaves, leaf_rows(beam, beam.points[point], beam.points[point + 1]));
  }
  std::vector<shared::Patch> patches = patches_;
  for (shared::Patch& patch : patches) {
    if (patch.track >= 0) patch.track += first_leaves[patch.segment];
  }

  std::vector<shared::Spot> spots;
  std::vector<float> radial;
  for (const auto& [name, mode] : machine_.modes) {
    for (int source = 0; source < sources_a_mode; ++source) {
      const HeadSource& spot = head_source(mode, source);
      const shared::EnergyPlan energy = pack_pieces(spot.spectrum, builder);
      const auto [x_gain, x_lean] = projection(machine_, spot, machine_.jaw_distances[0]);
      const auto [y_gain, y_lean] = projection(machine_, spot, machine_.jaw_distances[1]);
      const auto [gain, lean] = projection(machine_, spot, machine_.source_axis_distance);
      spots.push_back({single(spot.sigma[0]), single(spot.sigma[1]), single(gain), single(lean),
                       single(x_gain), single(x_lean), single(y_gain), single(y_lean),
                       energy.pieces, energy.alias, energy.count,
                       single(machine_.leaves.distance - spot.distance)});
      for (const RadialCurve& curve :
           {particle_fluence(mode, source), tabulated([&, &own = mode](double radius) {
              return source > 0 ? 1 : own.softening.at(radius);
            })}) {
        for (const auto& point : curve.points) radial.push_back(single(point[1]));
      }
    }
  }
  const Leaves& own = machine_.leaves;
  TableBuffer& tables = builder.tables;
  return {tables.add_records(patches),
          tables.add_records(alias_columns(weights_)),
          tables.add_records(segments),
          tables.add_records(leaves),
          tables.add_records(spots),
          tables.add_words(radial),
          static_cast<int>(patches.size()),
          single(own.distance / machine_.source_axis_distance),
          single(machine_.source_axis_distance - own.distance),
          single(std::log(own.transmission)),
          single(1 / std::max(own.tip(), 1e-6)),
          single(own.tongue)};
}

}  // namespace clatter
