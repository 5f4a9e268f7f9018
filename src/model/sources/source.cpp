#include "model/sources/source.hpp"

#include <tuple>

#include "support/append.hpp"
#include "support/text.hpp"
#include "support/variants.hpp"

namespace clatter {
namespace {

template <class Type>
concept Turnable = requires(const Type& emitter) {
  emitter.turned(Turn{});
};

struct EmitterType {
  std::vector<std::string> keys;
  Emitter (*read)(const Value& entry, const Geometry& geometry);
};

Emitter turned(const Emitter& emitter, const Turn& turn) {
  return std::visit(
      [&]<class Type>(const Type& own) -> Emitter {
        if constexpr (Turnable<Type>) return own.turned(turn);
        return own;
      },
      emitter);
}

/// True for a source that is no beam.
bool reaches(const Source& source, const Box& box) {
  const auto pose_reaches = [&](const Emitter& pose) {
    const std::optional<Rays> rays = rays_of(pose);
    return !rays || rays->reach(box);
  };
  // Most do at the first look.
  return std::ranges::any_of(poses(source, 4), pose_reaches) ||
         std::ranges::any_of(poses(source, 360), pose_reaches);
}

}  // namespace

Emitter read_emitter(const Value& entry, const Geometry& geometry,
                     const std::vector<std::string>& other_keys) {
  std::vector<std::string> type_names;
  std::vector<EmitterType> types;
  std::vector<std::string> of_others;
  for_each_alternative<Emitter>([&]<class Type>(std::type_identity<Type>) {
    if constexpr (requires { Type::deck_types; }) {
      type_names.insert(type_names.end(), Type::deck_types.begin(), Type::deck_types.end());
    } else {
      type_names.insert(type_names.begin() + std::ssize(types), Type::name);
      types.push_back({Type::keys(), [](const Value& map, const Geometry& voxels) -> Emitter {
                         return Type::read(map, voxels);
                       }});
      if (Turnable<Type>) types.back().keys.emplace_back("rotation");
      for (const std::string& key : types.back().keys) {
        if (std::ranges::count(of_others, key) == 0) of_others.push_back(key);
      }
    }
  });
  std::vector<std::string> allowed{"type", "weight", "importance"};
  append(allowed, other_keys);
  append(allowed, of_others);
  // A misspelt type is the cause of its keys being unknown.
  if (const std::optional<Value> type = entry.find("type")) std::ignore = type->choice(type_names);
  entry.allow(allowed);

  const std::size_t chosen = entry.at("type", "divergent").choice(type_names);
  for (const std::string& key : types[chosen].keys) std::erase(of_others, key);
  entry.forbid(of_others,
               fmt::format("not a key of type {}, which takes {}; remove it or change `type`",
                           type_names[chosen], joined(types[chosen].keys)));
  return types[chosen].read(entry, geometry);
}

Source read_source(const Value& entry, Emitter emitter) {
  Source source{std::move(emitter)};
  source.weight = entry.get("weight", "1").not_negative(Dimension::fraction);
  if (const auto given = entry.find("importance"))
    source.importance = given->positive(Dimension::number);
  if (const std::optional<Value> map = entry.find("rotation")) {
    source.rotation = Rotation::read(*map);
    if (map->find("angle")) {
      source.fixed_turn = std::exchange(source.rotation, {});
      source.emitter = turned(source.emitter, source.fixed_turn->turns(1)[0]);
    }
  }
  return source;
}

void check(const Source& source, const Geometry& geometry, Path path, const Findings& findings) {
  std::visit(
      [&](const auto& own) {
        if constexpr (requires { own.check(geometry, findings); }) own.check(geometry, findings);
      },
      source.emitter);
  if (source.spectrum.empty())
    findings.at("energy").refuse("there is none; give one such as 60 keV");
  if (!(source.importance >= 1e-3 && source.importance <= 1e3)) {
    findings.at("importance").refuse("give a factor from 0.001 to 1000");
  }
  const Box grid = bounds(geometry.grid);
  if (geometry.boundary == Boundary::periodic) {
    if (within(starting_bounds(source).value_or(grid), grid)) return;
    findings.refuse(
        fmt::format("in a periodic grid, particles must start inside it ({}); move the source or "
                    "make it smaller",
                    extent_text(grid)));
  }
  if (path == Path::bent || reaches(source, grid)) return;
  findings.doubt(fmt::format("the beam misses the grid ({}); check its position and direction",
                             extent_text(grid)));
}

std::string_view type_of(const Source& source) {
  return std::visit([](const auto& own) { return own.name; }, source.emitter);
}

std::vector<Emitter> poses(const Source& source, std::size_t most) {
  if (!source.rotation) {
    return std::visit(
        [&](const auto& own) -> std::vector<Emitter> {
          if constexpr (requires { own.poses(most); }) {
            const auto all = own.poses(most);
            return {all.begin(), all.end()};
          }
          return {own};
        },
        source.emitter);
  }
  std::vector<Emitter> all;
  for (const Turn& turn : source.rotation->turns(most)) all.push_back(turned(source.emitter, turn));
  return all;
}

std::optional<Rays> first_rays(const Source& source) { return rays_of(poses(source, 1).front()); }

std::optional<Rays> rays_of(const Emitter& emitter) {
  return std::visit(
      [](const auto& own) -> std::optional<Rays> {
        if constexpr (requires { own.rays(); }) return own.rays();
        return std::nullopt;
      },
      emitter);
}

std::optional<Box> bounds_of(const Emitter& emitter) {
  return std::visit(
      [](const auto& own) -> std::optional<Box> {
        if constexpr (requires { own.bounds(); }) return own.bounds();
        return std::nullopt;
      },
      emitter);
}

std::optional<Box> starting_bounds(const Source& source) {
  if (!bounds_of(source.emitter)) return std::nullopt;
  const std::vector<Emitter> all = poses(source, 3600);
  Box box = *bounds_of(all.front());
  for (const Emitter& pose : all) box = enclosing(box, *bounds_of(pose));
  return box;
}

std::optional<Spectrum> free_fluence(const Source& source, Vector point) {
  std::vector<Turn> turns{{}};
  if (const std::optional<Rotation>& rotation = source.rotation) {
    // From a point on the axis, one view stands for all.
    const bool alike =
        length(cross(point - rotation->center, rotation->axis)) == 0 && rotation->feed == 0;
    const double revolutions = std::abs(rotation->to - rotation->from) / (2 * std::numbers::pi);
    turns =
        rotation->turns(alike ? 1 : static_cast<std::size_t>(36'000 * std::max(revolutions, 1.0)));
    if (alike) turns[0].current = 1;
  }
  constexpr double per_cm = 500;  // of the bowtie: paths this near share a spectrum
  std::map<long, std::vector<WeightedPoint>> by_path;
  for (const Turn& turn : turns) {
    const Vector seen = turn.undone().point(point);
    const double path =
        source.bowtie ? source.bowtie->path_to(std::get<Divergent>(source.emitter), seen) : 0;
    by_path[std::lround(path * per_cm)].push_back({seen, turn.current / turns.size()});
  }
  return std::visit(
      [&](const auto& own) -> std::optional<Spectrum> {
        if constexpr (requires { own.summed_fluence(by_path[0]); }) {
          Spectrum photons = part_of(source.spectrum, ParticleKind::photon);
          std::vector<double> fluences(photons.size());
          for (const auto& [path, points] : by_path) {
            const double fluence = own.summed_fluence(points);
            for (std::size_t i = 0; fluence != 0 && i < photons.size(); ++i) {
              const std::optional<Bowtie>& bowtie = source.bowtie;
              fluences[i] += !bowtie ? fluence
                                     : fluence / bowtie->transmission *
                                           Layer{bowtie->material, path / per_cm}.transmission(
                                               (photons[i].low + photons[i].high) / 2);
            }
          }
          for (std::size_t i = 0; i < photons.size(); ++i) photons[i].weight *= fluences[i];
          return photons;
        }
        return std::nullopt;
      },
      source.emitter);
}

std::shared_ptr<const Recording> recording_of(const std::vector<Source>& sources) {
  const PhaseSpace* const first = std::get_if<PhaseSpace>(&sources.front().emitter);
  return first ? first->recording : nullptr;
}

double mean_yield(const std::vector<Source>& sources) {
  double particles = 0;
  double events = 0;
  for (const Source& source : sources) {
    particles += source.weight * source.yield;
    events += source.weight;
  }
  return particles / events;
}

double mean_energy(const std::vector<Source>& sources) {
  double mean = 0;
  for (const Source& source : sources)
    mean += source.weight * source.yield * mean_energy(source.spectrum);
  return mean / mean_yield(sources);
}

double top_energy(const std::vector<Source>& sources) {
  double top = 0;
  for (const Source& source : sources) {
    if (source.weight > 0) top = std::max(top, top_energy(source.spectrum));
  }
  return top;
}

}  // namespace clatter
