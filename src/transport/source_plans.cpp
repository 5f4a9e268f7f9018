#include "transport/source_plans.hpp"

#include <algorithm>
#include <numbers>
#include <optional>

#include "physics/sampling_tables.hpp"

namespace clatter {

namespace {

/// The rays start + a start_u + b start_v + s (aim + a aim_u + b aim_v), for s from 0 on.
struct Bundle {
  Vector start{}, start_u{}, start_v{}, aim{}, aim_u{}, aim_v{};

  [[nodiscard]] Bundle advanced(double s) const {
    return {start + s * aim, start_u + s * aim_u, start_v + s * aim_v, aim, aim_u, aim_v};
  }

  [[nodiscard]] bool starts_in(const Box& box) const {
    for (std::size_t i = 0; i < 3; ++i) {
      const double spread = std::abs(start_u[i]) + std::abs(start_v[i]);
      const double slack = 1e-7 * (box.to[i] - box.from[i]);
      if (start[i] - spread < box.from[i] - slack || start[i] + spread > box.to[i] + slack) {
        return false;
      }
    }
    return true;
  }
};

/// The least distance from the origin to the rectangle center +- u +- v.
double nearest_distance(Vector center, Vector u, Vector v) {
  for (const Vector& side : {u, v}) {
    center = center - std::clamp(dot(center, side) / dot(side, side), -1.0, 1.0) * side;
  }
  return length(center);
}

Bundle bundle_of(const Source& source, const World& world) {
  const Field& field = source.field;
  if (source.type == SourceType::parallel) {
    return {world.local(field.center), field.u, field.v, source.direction};
  }
  if (source.type != SourceType::divergent) {
    return {.start = world.local(source.position), .aim = source.direction};
  }
  const Vector aim = field.center - source.position;
  const double scale = 1 / nearest_distance(aim, field.u, field.v);
  return {world.local(source.position), {}, {}, scale * aim, scale * field.u, scale * field.v};
}

/// Whether more even directions than even points of the field would be kept.
bool is_wide(const Bundle& bundle) {
  return 4 * std::abs(dot(bundle.aim, cross(bundle.aim_u, bundle.aim_v))) > 2 * std::numbers::pi;
}

/// How far to advance a bundle so that it starts in the box: not at all, or onto the one face
/// through which all of it enters.
std::optional<double> advance_into(const Bundle& bundle, const Box& box) {
  if (bundle.starts_in(box)) return 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const bool flat = bundle.start_u[i] == 0 && bundle.start_v[i] == 0 && bundle.aim_u[i] == 0 &&
                      bundle.aim_v[i] == 0;
    if (!flat || bundle.aim[i] == 0) continue;
    const double s = ((bundle.aim[i] > 0 ? box.from : box.to)[i] - bundle.start[i]) / bundle.aim[i];
    if (s > 0 && bundle.advanced(s).starts_in(box)) return s;
  }
  return std::nullopt;
}

/// How far to advance a far bundle so that it starts about as near as the box is large.
double advance_towards(const Bundle& bundle, const Box& box) {
  const double ahead = dot(0.5 * (box.from + box.to) - bundle.start, normalized(bundle.aim));
  return std::max(0.0, ahead - length(box.to - box.from)) / length(bundle.aim);
}

/// Returns the features that it needs.
int plan_rays(const Source& source, const World& world, shared::SourcePlan& plan) {
  Bundle bundle = bundle_of(source, world);
  int features = 0;
  bool inside = bundle.starts_in(world.box());
  if (source.type == SourceType::volume) {
    plan.emission = shared::EMIT_VOLUME;
    features = shared::FEATURE_ISOTROPIC | shared::FEATURE_VOLUME;
    inside = true;
  } else if (source.type == SourceType::isotropic) {
    plan.emission = shared::EMIT_ISOTROPIC;
    features = shared::FEATURE_ISOTROPIC;
  } else if (is_wide(bundle)) {
    plan.emission = shared::EMIT_WIDE_FIELD;
    features = shared::FEATURE_WIDE_FIELD;
  } else {
    const std::optional<double> onto_face = advance_into(bundle, world.box());
    const double advance = onto_face.value_or(advance_towards(bundle, world.box()));
    inside = onto_face.has_value();
    bundle = bundle.advanced(advance);
    plan.behind = static_cast<float>(advance);
  }
  plan.origin = to_point(bundle.start);
  plan.span_u = to_point(bundle.start_u);
  plan.span_v = to_point(bundle.start_v);
  plan.aim = to_point(bundle.aim);
  plan.aim_u = to_point(bundle.aim_u);
  plan.aim_v = to_point(bundle.aim_v);
  plan.round = source.field.shape == FieldShape::disc;
  if (plan.round) features |= shared::FEATURE_ROUND_FIELD;
  return inside ? features : features | shared::FEATURE_ENTRY;
}

void plan_rotation(const Rotation& rotation, const World& world, shared::SourcePlan& plan) {
  constexpr double turn = 2 * std::numbers::pi;
  plan.axis = to_point(rotation.axis);
  plan.center = to_point(world.local(rotation.center));
  plan.first_turn = static_cast<float>(std::remainder(rotation.from / turn, 1));
  plan.turns = (rotation.to - rotation.from) / turn / std::max(rotation.views, 1U);
  plan.views = static_cast<int>(rotation.views);
  plan.rotates = 1;
}

void plan_spectrum(TableBuffer& buffer, const Spectrum& spectrum, shared::SourcePlan& plan) {
  std::vector<shared::SpectrumPiece> pieces;
  std::vector<double> weights;
  for (const SpectrumBin& bin : spectrum) {
    pieces.push_back({static_cast<float>(bin.low), static_cast<float>(bin.high - bin.low),
                      static_cast<float>(bin.tilt)});
    weights.push_back(bin.weight);
  }
  plan.spectrum = buffer.add_records(pieces);
  plan.spectrum_alias = buffer.add_records(alias_columns(weights));
  plan.spectrum_pieces = static_cast<int>(pieces.size());
}

void plan_volume(TableBuffer& buffer, const World& world, std::optional<std::uint32_t> region,
                 shared::SourcePlan& plan) {
  const auto& [x, y, z] = world.axes();
  std::vector<shared::VoxelRun> runs;
  std::vector<double> masses;
  for (int k = 0; k < z.cells(); ++k) {
    for (int j = 0; j < y.cells(); ++j) {
      const double area = 1.0 * (y.edges[j + 1] - y.edges[j]) * (z.edges[k + 1] - z.edges[k]);
      const std::uint16_t* row = world.row(j, k);
      for (int first = 0, end = 0; first < x.cells(); first = end) {
        while (end < x.cells() && row[end] == row[first]) ++end;
        const shared::PaletteEntry& medium = world.palette()[row[first]];
        const bool wanted =
            region ? medium.region == static_cast<int>(*region) : medium.region >= 0;
        if (!wanted || medium.density == 0) continue;
        runs.push_back({first, end, j, k});
        masses.push_back(medium.density * area * (x.edges[end] - x.edges[first]));
      }
    }
  }
  plan.runs = buffer.add_records(runs);
  plan.run_alias = buffer.add_records(alias_columns(masses));
  plan.run_count = static_cast<int>(runs.size());
}

int kind_of(ParticleKind particle) {
  return particle == ParticleKind::photon     ? shared::KIND_PHOTON
         : particle == ParticleKind::electron ? shared::KIND_ELECTRON
                                              : shared::KIND_POSITRON;
}

}  // namespace

void add_source_plans(TableBuffer& buffer, const World& world, const std::vector<Source>& sources,
                      shared::Setup& setup) {
  std::vector<shared::SourcePlan> plans;
  std::vector<double> weights;
  for (const Source& source : sources) {
    shared::SourcePlan& plan = plans.emplace_back();
    weights.push_back(source.weight);
    plan.kind = kind_of(source.particle);
    if (source.particle != ParticleKind::photon) setup.features |= shared::FEATURE_CHARGED_SOURCE;
    setup.features |= plan_rays(source, world, plan);
    if (source.type == SourceType::volume) plan_volume(buffer, world, source.region, plan);
    if (source.rotation) {
      plan_rotation(*source.rotation, world, plan);
      setup.features |= shared::FEATURE_ROTATION | shared::FEATURE_ENTRY;
    }
    plan.energy = static_cast<float>(source.spectrum.front().low);
    if (source.spectrum.size() > 1 || source.spectrum[0].high > source.spectrum[0].low) {
      plan_spectrum(buffer, source.spectrum, plan);
      setup.features |= shared::FEATURE_SPECTRUM;
    }
  }
  if (plans.size() > 1) setup.features |= shared::FEATURE_MANY_SOURCES;
  setup.sources = {plans.front(), buffer.add_words(plans),
                   buffer.add_records(alias_columns(weights)), static_cast<int>(plans.size())};
}

}  // namespace clatter
