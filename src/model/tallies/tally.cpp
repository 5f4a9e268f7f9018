#include "model/tallies/tally.hpp"

#include "model/geometry/survey.hpp"
#include "model/problem.hpp"
#include "support/append.hpp"
#include "support/names.hpp"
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

double read_pulse_variance(const Value& map) {
  map.allow({"fwhm", "at"});
  const Value width = map.at("fwhm", "7%");
  const double energy = map.at("at", "662 keV").positive(Dimension::energy);
  const bool in_energy = lowercase(width.text()).ends_with("ev");
  const double share =
      in_energy ? width.positive(Dimension::energy) / energy : width.positive(Dimension::fraction);
  if (share >= 1) width.fail("that is 100% or more; write it as in 7% or 46 keV");
  return share * share * energy / (8 * std::numbers::ln2);
}

void check_plane(const RecordingPlane& plane, const Problem& problem, const Findings& findings) {
  if (sparse_tally(problem)) findings.refuse("a phase space and a sparse tally need a deck each");
  const auto shares_file = [&](const Tally& other) {
    const auto* const theirs = std::get_if<RecordingPlane>(&other.places);
    return theirs && theirs->file == plane.file;
  };
  if (std::ranges::count_if(problem.tallies, shares_file) > 1)
    findings.at("file").refuse("two tallies write this file; give each its own");
}

void check_pulses(const Tally& tally, const Problem& problem, const Findings& findings) {
  if (!std::holds_alternative<Regions>(tally.places))
    findings.at("score").refuse("a pulse is that of a whole region; use `type: regions`");
  if (!is_by_energy(tally))
    findings.refuse("add `energy_bins`, as in {from: 0 keV, to: 700 keV, bins: 350}");
  if (tally.particle)
    findings.at("particle").refuse("a pulse holds all that a history leaves; remove this");
  if (sparse_tally(problem)) findings.refuse("pulses and a sparse tally need a deck each");
  if (pulse_places(tally, problem) > 4096)
    findings.refuse("pulses are summed in 4,096 places at most; name fewer `regions`");
}

void check_combination(const Tally& tally, const Findings& findings) {
  const bool on_detector = scoring_of(tally).estimator == Estimator::crossing;
  if (std::holds_alternative<RecordingPlane>(tally.places) && tally.score != Score::count)
    findings.at("score").refuse("a phase space counts its particles; remove this");
  const auto require = [&](const char* key, const std::string& what, const auto& allows) {
    if (allows(rule_of(tally.score))) return;
    std::vector<std::string> others;
    for (const Score score : all_values<Score>()) {
      const ScoreRule rule = rule_of(score);
      if (allows(rule) && (on_detector ? rule.on_detectors : rule.in_volumes.has_value()))
        others.emplace_back(name_of(score));
    }
    findings.at(key).refuse(
        fmt::format("{} cannot score {}; {}", what, name_of(tally.score),
                    others.empty() ? "remove this" : "use " + joined(others, " or ")));
  };
  require("score", fmt::format("type {}", type_of(tally)), [&](const ScoreRule& rule) {
    return on_detector ? rule.on_detectors : rule.in_volumes.has_value();
  });
  if (tally.medium)
    require("medium", "a tally with a `medium`",
            [](const ScoreRule& rule) { return rule.takes_medium; });
  if (counts_charged(tally))
    require("particle", "electrons and positrons",
            [](const ScoreRule& rule) { return rule.of_charged; });
  if (!on_detector && is_by_energy(tally) && tally.score != Score::pulse_height)
    require("energy_bins", "a tally with `energy_bins`",
            [](const ScoreRule& rule) { return rule.in_volumes != Estimator::deposit; });
}

void check_charged(const Tally& tally, const Problem& problem, const Findings& findings) {
  if (problem.physics.electrons == ElectronMode::local)
    findings.refuse("no such particle moves under `electrons: local`; use transport");

  const Detector* const detector = std::get_if<Detector>(&tally.places);
  if (detector && (detector->classes != Classes::all || detector->absorber || detector->grid))
    findings.refuse("`only`, `absorber` and `grid` are for photons; remove them");
}

}  // namespace

Tally read_tally(const Value& entry, const Geometry& geometry) {
  std::vector<std::string> keys{"type", "score", "medium", "particle", "sparse", "resolution"};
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
    tally.score = entry
                      .get("score", std::is_same_v<Type, Detector>         ? "energy"
                                    : std::is_same_v<Type, RecordingPlane> ? "count"
                                                                           : "dose")
                      .template choice<Score>();
    tally.places = Type::read(entry, geometry);
  });
  for_each_alternative<Filter>([&]<class Type>(std::type_identity<Type>) {
    if (const auto value = entry.find(Type::key)) tally.filters.emplace_back(Type::read(*value));
  });
  if (const auto particle = entry.find("particle"))
    tally.particle = particle->choice<ParticleKind>();
  if (tally.score != Score::pulse_height)
    entry.forbid({"resolution"}, "only `score: pulse_height` has a resolution");
  if (const auto resolution = entry.find("resolution"))
    tally.pulse_variance = read_pulse_variance(*resolution);
  if (const auto excludes = entry.find("exclude_solids"))
    tally.exclude_solids = excludes->boolean();
  if (const auto sparse = entry.find("sparse")) read_sparse(*sparse, tally);
  return tally;
}

void check(const Tally& tally, const Problem& problem, const World& world,
           const Findings& findings) {
  if (tally.name == "." || tally.name.find('/') != std::string::npos) {
    findings.refuse("this cannot name a group in the result file; choose a name without /");
  }
  if (tally.score == Score::pulse_height) check_pulses(tally, problem, findings);
  if (const auto* const plane = std::get_if<RecordingPlane>(&tally.places))
    check_plane(*plane, problem, findings);
  if (tally.exclude_solids &&
      std::ranges::any_of(problem.geometry->solids.parts, &Part::only_named))
    findings.at("exclude_solids")
        .refuse(
            "this would also leave out the tissue in a solid that has only a name; give that solid "
            "a `material` if you mean so, or score it in a deck of its own");
  check_combination(tally, findings);
  std::visit(
      [&](const auto& places) {
        if constexpr (requires { places.check(problem, world, findings); }) {
          places.check(problem, world, findings);
        }
      },
      tally.places);

  if (tally.medium && tally.medium->constituents.empty()) {
    findings.at("medium").refuse("vacuum absorbs nothing; name a material");
  }
  if (tally.particle && counts_charged(tally))
    check_charged(tally, problem, findings.at("particle"));
  for (const Filter& filter : tally.filters) {
    std::visit([&](const auto& own) { own.check(problem, findings.at(own.key)); }, filter);
  }
}

std::string_view type_of(const Tally& tally) {
  return std::visit([](const auto& places) { return places.name; }, tally.places);
}

Scoring scoring_of(const Tally& tally) {
  const ScoreRule rule = rule_of(tally.score);
  if (std::holds_alternative<Detector>(tally.places) ||
      std::holds_alternative<RecordingPlane>(tally.places))
    return {Estimator::crossing, rule.measure};
  if (rule.in_volumes != Estimator::track) return {Estimator::deposit, rule.measure};
  return {counts_charged(tally)     ? Estimator::stretch
          : tally.track_spacing > 0 ? Estimator::points
                                    : Estimator::track,
          tally.medium ? Measure::volume : rule.measure};
}

double finest_bin(const Tally& tally, const Grid& voxels) {
  return std::visit(
      [&]<class Type>(const Type& places) -> double {
        if constexpr (std::is_same_v<Type, Mesh>) return places.finest_within(voxels);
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

std::size_t pulse_places(const Tally& tally, const Problem& problem) {
  return static_cast<std::size_t>(bin_count(tally, problem)) /
         std::get<EnergyBins>(tally.filters.back()).bins.bins();
}

std::vector<Coordinate> axes_of(const Tally& tally, const Problem& problem) {
  std::vector<Coordinate> axes;
  for (const Filter& filter : tally.filters) axes.push_back(filter_axis(filter, problem));
  std::visit([&](const auto& places) { append(axes, places.axes(*problem.geometry)); },
             tally.places);
  return axes;
}

PlaceSizes place_sizes(const Tally& tally, const World& world) {
  Scoring scoring = scoring_of(tally);
  if (tally.exclude_solids) scoring.solids = SolidsIn::excluded;
  return std::visit([&](const auto& places) { return places.sizes(world, scoring); }, tally.places);
}

}  // namespace clatter
