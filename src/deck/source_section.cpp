// `source`: one source or a list of them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "deck/figures.hpp"
#include "deck/sections.hpp"
#include "problem/beam.hpp"
#include "problem/limits.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// The keys that place and aim each type of source.
std::vector<std::string> placement_keys(SourceType type) {
  switch (type) {
    case SourceType::pencil:
      return {"position", "direction", "rotation"};
    case SourceType::parallel:
      return {"position", "direction", "size", "radius", "up", "rotation"};
    case SourceType::divergent:
      return {"position", "direction", "size", "radius", "distance", "up", "field", "rotation"};
    case SourceType::isotropic:
      return {"position", "rotation"};
    case SourceType::volume:
      return {"region"};
  }
  return {};
}

SourceType read_source_type(const Value& entry) {
  std::vector<std::string> keys = placement_keys(SourceType::divergent);
  keys.emplace_back("region");
  std::vector<std::string> all{"particle", "energy", "type", "weight"};
  all.insert(all.end(), keys.begin(), keys.end());
  entry.allow(all);

  const auto type = entry.at("type", "divergent").choice<SourceType>();
  const std::vector<std::string> own = placement_keys(type);
  for (const std::string& key : own) std::erase(keys, key);
  entry.forbid(keys, fmt::format("not a key of type {}, which takes {}; remove it or change `type`",
                                 name_of(type), joined(own)));
  return type;
}

Field read_oblique_field(const Value& entry, const Value& map, Vector position) {
  entry.forbid({"direction", "size", "radius", "distance"}, "`field` takes its place; remove one");
  map.allow({"center", "normal", "size", "radius", "up"});
  if (map.find("up")) entry.forbid({"up"}, "`field` has its own; remove one");
  const Vector center = map.at("center", "[0, 0, 0]").point();
  const Value facing = map.at("normal", "[0, 0, 1]");
  const Vector normal = facing.direction();
  const double height = dot(center - position, normal);
  if (std::abs(height) < std::max(min_length, 1e-6 * length(center - position))) {
    facing.fail("the source lies in the field's plane; turn the normal towards or away from it");
  }
  Field field = read_field(map, center, normal, map.find("up") ? map.find("up") : entry.find("up"));
  if (height < 0) field.u = -1 * field.u;  // the same figure, facing away from the source
  return field;
}

void read_aim(const Value& entry, Source& source) {
  if (const std::optional<Value> oblique = entry.find("field")) {
    source.field = read_oblique_field(entry, *oblique, source.position);
    source.direction = normalized(source.field.center - source.position);
    return;
  }
  source.direction = entry.at("direction", "[0, 0, 1]").direction();
  if (source.type == SourceType::pencil) return;
  const double distance = source.type == SourceType::divergent
                              ? entry.at("distance", "100").positive(Dimension::length)
                              : 0;
  source.field = read_field(entry, source.position + distance * source.direction, source.direction,
                            entry.find("up"));
}

void read_rotation(const Value& map, Source& source) {
  map.allow({"axis", "center", "from", "to", "views", "angle"});
  const auto radians = [](const Value& angle) {
    const double degrees = angle.quantity(Dimension::angle);
    if (std::abs(degrees) > 36'000) angle.fail("past the limit of 100 turns; check the unit");
    return degrees * std::numbers::pi / 180;
  };
  Rotation rotation;
  if (const Value axis = map.at("axis", "z"); axis.is_list()) {
    rotation.axis = axis.direction();
  } else {
    rotation.axis[axis.choice(axis_names)] = 1;
  }
  rotation.center = map.get("center", "[0, 0, 0]").point();
  if (const std::optional<Value> angle = map.find("angle")) {
    map.forbid({"from", "to", "views"}, "`angle` is one fixed turn; remove one or the other");
    source = turned(source, rotation, radians(*angle));
    return;
  }
  rotation.from = radians(map.get("from", "0"));
  rotation.to = radians(map.get("to", "360"));
  if (const std::optional<Value> views = map.find("views")) {
    rotation.views = views->count(1, max_views);
  }
  source.rotation = rotation;
}

void read_emitting_region(const Value& entry, const Geometry& geometry, Source& source) {
  const std::optional<Value> region = entry.find("region");
  if (region) {
    const std::vector<std::string>& known = geometry.regions;
    const std::string name = region->text();
    auto found = std::ranges::find(known, name);
    if (found == known.end()) found = std::ranges::find(known, lowercase(name), lowercase);
    if (found == known.end()) {
      region->fail(
          fmt::format("no voxel is in a region {}; {}", in_quotes(name), suggestion(name, known)));
    }
    source.region = found - known.begin();
  }
  if (std::ranges::none_of(geometry.palette, [&](const Medium& medium) {
        return medium.density > 0 && medium.region == source.region.value_or(medium.region);
      })) {
    region.value_or(entry).fail(
        "a volume source is uniform per mass, and there is only vacuum here; give it a material");
  }
}

void check_against_grid(const Value& entry, const Source& source, const Geometry& geometry) {
  const Box grid = bounds(geometry.grid);
  if (geometry.boundary == Boundary::periodic) {
    if (within(starting_bounds(source), grid)) return;
    entry.fail(
        fmt::format("in a periodic grid, particles must start inside it ({}); move the "
                    "source or make it smaller",
                    extent_text(grid)));
  }
  if (!reaches(source, grid)) {
    entry.warn(fmt::format("the beam misses the grid ({}); check its position and direction",
                           extent_text(grid)));
  }
}

Source read_source(const Value& entry, const Geometry& geometry) {
  Source source;
  source.type = read_source_type(entry);
  source.particle = entry.get("particle", "photon").choice<ParticleKind>();
  source.spectrum = read_energy(entry.at("energy", "60 keV"));
  source.weight = entry.get("weight", "1").not_negative(Dimension::fraction);
  if (source.type == SourceType::volume) {
    read_emitting_region(entry, geometry, source);
    return source;
  }
  source.position = entry.at("position", "[0, 0, -100]").point();
  if (source.type != SourceType::isotropic) read_aim(entry, source);
  if (const std::optional<Value> rotation = entry.find("rotation"))
    read_rotation(*rotation, source);
  check_against_grid(entry, source, geometry);
  return source;
}

}  // namespace

std::vector<Source> read_sources(const Value& section, const Geometry& geometry) {
  const std::vector<Value> entries = section.is_list() ? section.items() : std::vector{section};
  if (entries.size() > max_sources) {
    section.fail(fmt::format("past the limit of {} sources; use `rotation` or a volume source",
                             max_sources));
  }
  std::vector<Source> sources;
  double total = 0;
  std::size_t bins = 0;
  for (const Value& entry : entries) {
    sources.push_back(read_source(entry, geometry));
    total += sources.back().weight;
    bins += sources.back().spectrum.size();
    if (bins > max_spectrum_bins) {
      entry.fail(fmt::format("the spectra are past the limit of {} bins in all; use wider bins",
                             max_spectrum_bins));
    }
  }
  for (Source& source : sources) source.weight /= total;
  std::erase_if(sources, [](const Source& source) { return !(source.weight > 0); });
  if (sources.empty()) section.fail("nothing is emitted; give a source with a weight above 0");
  return sources;
}

}  // namespace clatter
