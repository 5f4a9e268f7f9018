#include "model/tallies/tally.hpp"

#include "model/geometry/survey.hpp"
#include "model/problem.hpp"
#include "model/sources/energy_plan.hpp"
#include "support/text.hpp"
#include "support/variants.hpp"

namespace clatter {
namespace {

std::size_t place_count(const Tally& tally, const Geometry& geometry) {
  return std::visit([&](const auto& places) { return places.bins(geometry); }, tally.places);
}

Coordinate filter_axis(const Filter& filter, const Problem& problem) {
  return std::visit([&](const auto& own) { return own.axis(problem); }, filter);
}

void read_sparse(const Value& map, Tally& tally) {
  ByTag* const by = tally.filters.size() == 1 ? std::get_if<ByTag>(tally.filters.data()) : nullptr;
  if (!by || by->kind != TagKind::beamlet || !std::holds_alternative<Mesh>(tally.places))
    map.fail("only a mesh with `by: beamlet`, and no `energy_bins`, is sparse");
  by->kind = TagKind::slot;
  map.allow({"threshold"});
  const Value threshold = map.get("threshold", "0");
  tally.threshold = threshold.not_negative(Dimension::fraction);
  if (tally.threshold > 0.5) threshold.fail("give a share up to 50%, as in 1% or 0.01");
}

void check_charged(const Tally& tally, const Problem& problem, const Findings& findings) {
  if (problem.physics.electrons == ElectronMode::local)
    findings.refuse("no such particle moves under `electrons: local`; use transport");
  if (tally.score == Score::kerma)
    findings.refuse("only photons have a kerma; remove this or change `score`");
  const Detector* const detector = std::get_if<Detector>(&tally.places);
  if (detector && (detector->classes != Classes::all || detector->absorber || detector->grid))
    findings.refuse("`only`, `absorber` and `grid` are for photons; remove them");
}

}  // namespace

Tally read_tally(const Value& entry, const Geometry& geometry) {
  std::vector<std::string> keys{"type", "score", "medium", "particle", "sparse"};
  std::vector<std::string> types;
  for_each_alternative<Places>([&]<class Type>(std::type_identity<Type>) {
    types.emplace_back(Type::name);
    for (const std::string& key : Type::keys()) {
      if (std::ranges::count(keys, key) == 0) keys.push_back(key);
    }
  });
  for_each_alternative<Filter>(
      [&]<class Type>(std::type_identity<Type>) { keys.emplace_back(Type::key); });
  entry.allow(keys);

  Tally tally{checked_name(entry.key(), entry)};
  const std::string& type = types[entry.get("type", "mesh").choice(types)];
  for_each_alternative<Places>([&]<class Type>(std::type_identity<Type>) {
    if (type != Type::name) return;
    for_each_alternative<Places>([&]<class Other>(std::type_identity<Other>) {
      std::vector<std::string> foreign = Other::keys();
      for (const std::string& own : Type::keys()) std::erase(foreign, own);
      entry.forbid(
          foreign,
          fmt::format("this is a key of type {}, and not of {}; remove it or change `type`",
                      Other::name, type));
    });
    tally.score = entry.get("score", scalar_node(std::string(name_of(Type::scores[0]))))
                      .template choice<Score>();
    tally.places = Type::read(entry, geometry);
  });
  for_each_alternative<Filter>([&]<class Type>(std::type_identity<Type>) {
    if (const auto value = entry.find(Type::key)) tally.filters.emplace_back(Type::read(*value));
  });
  if (const auto particle = entry.find("particle"))
    tally.particle = particle->choice<ParticleKind>();
  if (const auto sparse = entry.find("sparse")) read_sparse(*sparse, tally);
  return tally;
}

void check(const Tally& tally, const Problem& problem, const World& world,
           const Findings& findings) {
  if (tally.name == "." || tally.name.find('/') != std::string::npos) {
    findings.refuse("this cannot name a group in the result file; choose a name without /");
  }
  std::visit(
      [&](const auto& places) {
        if (std::ranges::count(places.scores, tally.score) == 0) {
          std::vector<std::string> known;
          for (const Score score : places.scores) known.emplace_back(name_of(score));
          findings.at("score").refuse(fmt::format("type {} cannot score {}; use {}", places.name,
                                                  name_of(tally.score), joined(known, " or ")));
        }
        if constexpr (requires { places.check(problem, world, findings); }) {
          places.check(problem, world, findings);
        }
      },
      tally.places);
  if (tally.medium && tally.score != Score::kerma && tally.score != Score::dose) {
    findings.at("medium").refuse("only kerma and dose take a medium; change `score`");
  }
  if (tally.medium && tally.medium->constituents.empty()) {
    findings.at("medium").refuse("vacuum absorbs nothing; name a material");
  }
  if (counts_charged(tally)) check_charged(tally, problem, findings.at("particle"));
  for (const Filter& filter : tally.filters) {
    std::visit(
        [&](const auto& own) { own.check(problem, scoring_of(tally), findings.at(own.key)); },
        filter);
  }
}

std::string_view type_of(const Tally& tally) {
  return std::visit([](const auto& places) { return places.name; }, tally.places);
}

Scoring scoring_of(const Tally& tally) {
  const Score score = tally.score;
  const bool plain = score == Score::energy || score == Score::count;
  const bool by_volume = score == Score::fluence || (score == Score::kerma && tally.medium);
  const Estimator usual =
      std::visit([&](const auto& places) { return places.estimator(score); }, tally.places);
  const Estimator of_tracks = counts_charged(tally)     ? Estimator::stretch
                              : tally.track_spacing > 0 ? Estimator::points
                                                        : Estimator::track;
  return {score, usual == Estimator::track ? of_tracks : usual,
          plain       ? Measure::nothing
          : by_volume ? Measure::volume
                      : Measure::mass};
}

double finest_bin(const Tally& tally) {
  return std::visit(
      []<class Type>(const Type& places) -> double {
        if constexpr (std::is_same_v<Type, Mesh>) return finest_spacing(places.grid);
        if constexpr (std::is_base_of_v<RoundMesh, Type>)
          return std::min(finest_width(places.radii),
                          places.spherical ? INFINITY : finest_width(places.last));
        return INFINITY;
      },
      tally.places);
}

std::optional<TagKind> tagged_by(const Tally& tally) {
  const ByTag* const by =
      tally.filters.empty() ? nullptr : std::get_if<ByTag>(tally.filters.data());
  return by ? std::optional(by->kind) : std::nullopt;
}

bool is_traced(const Tally& tally) {
  const Detector* const detector = std::get_if<Detector>(&tally.places);
  return detector && detector->detection == Detection::traced;
}

double bin_count(const Tally& tally, const Problem& problem) {
  auto bins = static_cast<double>(place_count(tally, *problem.geometry));
  for (const Filter& filter : tally.filters)
    bins *= static_cast<double>(filter_axis(filter, problem).size);
  return bins;
}

std::vector<Coordinate> axes_of(const Tally& tally, const Problem& problem) {
  std::vector<Coordinate> axes;
  for (const Filter& filter : tally.filters) axes.push_back(filter_axis(filter, problem));
  std::visit([&](const auto& places) { append(axes, places.axes(*problem.geometry)); },
             tally.places);
  return axes;
}

PlaceSizes place_sizes(const Tally& tally, const World& world) {
  return std::visit([&](const auto& places) { return places.sizes(world, scoring_of(tally)); },
                    tally.places);
}

bool is_voxel_tally(const Tally& tally, const World& world) {
  const Mesh* const mesh = std::get_if<Mesh>(&tally.places);
  return mesh && mesh->is_grid_of(world) && !world.has_surround() && tally.filters.empty() &&
         !tally.medium && !tally.particle && scoring_of(tally).estimator == Estimator::deposit;
}

shared::TallyPlan pack(const Tally& tally, const Problem& problem, PlanBuilder& builder) {
  shared::TallyPlan plan{};
  std::visit(
      [&]<class Type>(const Type& places) {
        if constexpr (std::is_same_v<Type, Detector>) {
          plan.detector = places.plan(problem, builder);
        } else {
          places.pack(builder, scoring_of(tally), plan);
        }
      },
      tally.places);
  const Estimator estimator = scoring_of(tally).estimator;
  const bool takes_all = estimator == Estimator::deposit && !tally.particle;
  plan.filters.kinds =
      takes_all ? -1 : 1 << kind_number(tally.particle.value_or(ParticleKind::photon));
  builder.features.particle_filters |=
      estimator == Estimator::deposit ? !takes_all
                                      : estimator == Estimator::crossing && counts_charged(tally);
  std::size_t stride = place_count(tally, *problem.geometry);
  for (std::size_t number = tally.filters.size(); number-- > 0;) {
    const Filter* const filter = &tally.filters[number];
    std::visit(
        [&](const auto& own) {
          own.pack(builder, problem, static_cast<int>(stride), plan.filters);
        },
        *filter);
    stride *= filter_axis(*filter, problem).size;
  }
  return plan;
}

}  // namespace clatter
