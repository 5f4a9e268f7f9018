#include "io/deck/solids_section.hpp"

#include <fmt/format.h>

#include <ranges>

#include "io/deck/shape_keys.hpp"
#include "model/figures.hpp"
#include "model/geometry/solid_volumes.hpp"
#include "support/angles.hpp"
#include "support/append.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

bool has_type(const Value& entry, const char* type) {
  return entry.is_map() && entry.find("type") && entry.at("type", "").is(type);
}

Primitive read_cone(const Value& entry, std::vector<std::string> keys) {
  append(keys, {"type", "center", "axis", "length", "radii"});
  entry.allow(keys);
  entry.at("type", "").rewrite("cone");
  const Value given = entry.at("radii", "[0.3, 0]");
  const std::vector<Value> radii = given.items(2, "[0.3, 0]");
  const double first = radii[0].not_negative(Dimension::length);
  const double last = radii[1].not_negative(Dimension::length);
  if (first + last == 0) given.fail("at least one end needs a radius above 0");
  const double height = entry.at("length", "1").positive(Dimension::length);
  const double widest = std::max(first, last);
  const double mean = (first + last) / 2;
  return {{pointing(entry.at("center", "[0, 0, 5]").point(), read_direction(entry.at("axis", "z"))),
           {widest, widest, height / 2}},
          {1 / mean, 1 / mean, 0},
          (last - first) / height / mean};
}

/// One without an end has an infinite reach.
Primitive read_upright(const Value& entry, const std::vector<std::string>& keys,
                       const std::vector<std::string>& other_types) {
  const Shape shape = read_shape(entry, other_types, keys);
  Primitive own;
  Vector& middle = own.brick.frame.origin;
  for (std::size_t a = 0; a < 3; ++a) {
    const double radius = shape.radius * shape.stretch[a];
    own.brick.reach[a] = shape.round[a] ? radius : (shape.box.to[a] - shape.box.from[a]) / 2;
    middle[a] = std::isinf(shape.box.to[a]) ? shape.center[a] : center_of(shape.box)[a];
    own.scale[a] = shape.round[a] ? 1 / radius : 0;
  }
  if (const std::optional<Value> axis = entry.find("axis"); axis && axis->is_list()) {
    own.brick.frame = pointing(has_type(entry, "slab") ? middle[2] * axis->direction() : middle,
                               axis->direction());
  } else if (const auto along = std::ranges::find(shape.round, false) - shape.round.begin();
             std::ranges::count(shape.round, true) == 2) {
    // A rod's own z is its axis.
    std::swap(own.brick.frame.steps[along], own.brick.frame.steps[2]);
    std::swap(own.brick.reach[along], own.brick.reach[2]);
    std::swap(own.scale[along], own.scale[2]);
  }
  return own;
}

Primitive read_primitive(const Value& entry, std::vector<std::string> keys,
                         const std::vector<std::string>& other_types = {"cone"}) {
  keys.emplace_back("turn");
  Primitive own =
      has_type(entry, "cone") ? read_cone(entry, keys) : read_upright(entry, keys, other_types);
  if (std::ranges::min(own.brick.reach) < min_length / 2)
    entry.fail(fmt::format("this is thinner than the limit of {:g} cm; thicken it", min_length));
  if (const std::optional<Value> turn = entry.find("turn")) {
    if (has_type(entry, "slab"))
      turn->fail("a slab has no centre to turn about; give its `axis` as a direction");
    turn->allow({"axis", "angle"});
    const Vector axis = read_direction(turn->at("axis", "z"));
    const double angle = radians_of(turn->at("angle", "30").quantity(Dimension::angle));
    for (Vector& step : own.brick.frame.steps) step = rotated(step, axis, angle);
  }
  return own;
}

bool is_endless(const Primitive& own) { return std::isinf(std::ranges::max(own.brick.reach)); }

/// Ends it well beyond a brick.
void end_beyond(const Brick& brick, Primitive& own) {
  const Brick needed = Brick::of(brick.extent(own.brick.frame));
  for (std::size_t a = 0; a < 3; ++a) {
    if (!std::isinf(own.brick.reach[a])) continue;
    own.brick.frame.origin =
        own.brick.frame.origin + needed.frame.origin[a] * own.brick.frame.steps[a];
    own.brick.reach[a] = 1.01 * needed.reach[a];
  }
}

/// One without an end is cut to `grid`, which a part has not.
Solid read_solid(const Value& entry, std::vector<std::string> keys, const Grid* grid) {
  append(keys, {"material", "name", "within", "without"});
  Solid solid{{read_primitive(
      entry, keys,
      grid ? std::vector<std::string>{"cone", "copies"} : std::vector<std::string>{"cone"})}};
  for (const auto& [key, list] :
       {std::pair{"within", &solid.within}, {"without", &solid.without}}) {
    const std::optional<Value> given = entry.find(key);
    for (const Value& item : given ? given->one_or_several() : std::vector<Value>{})
      list->push_back(read_primitive(item, {}));
  }
  auto ended = std::ranges::find_if_not(solid.within, is_endless);
  if (ended == solid.within.end()) {
    if (!grid)
      entry.fail(
          "a part's solid needs an end; give it a `length`, or put it `within` one that has");
    ended = solid.within.insert(ended, {Brick::of(bounds(*grid))});
  }
  const Brick around = ended->brick;
  for (std::vector<Primitive>* list : {&solid.within, &solid.without}) {
    for (Primitive& each : *list) end_beyond(around, each);
  }
  return solid;
}

Piece read_piece(const Value& entry, Solid solid, MaterialLibrary& library) {
  const Substance substance = library.read(entry.at("material", "lead"));
  const std::optional<Value> name = entry.find("name");
  return {std::move(solid), library.materials()[substance.material], substance.density,
          name ? checked_name(name->text(), *name) : substance.name};
}

/// By how much rounding moves its surface. An upright box has each face to the precision of its own
/// distance.
double blur_of(const Primitive& own) {
  const bool upright = own.brick.frame.steps == unmoved.steps;
  return 0x1p-24 * (own.scale[0] > 0
                        ? std::max(own.brick.reach[0], own.brick.reach[1]) *
                              (own.brick.reach[2] > 0.01 * own.brick.reach[0] || !upright)
                    : upright ? 0
                              : std::ranges::max(own.brick.reach));
}

void require_in_grid(const Value& place, const Solid& solid, const Grid& grid) {
  if (sticks_out(solid, grid))
    place.fail(fmt::format(
        "this reaches outside the grid ({}); widen the grid, or cut the solid with `within`",
        extent_text(bounds(grid))));
}

void add_solid(const Value& entry, MaterialLibrary& library, Geometry& geometry) {
  Solid solid = read_solid(entry, {}, &geometry.grid);
  require_in_grid(entry, solid, geometry.grid);
  const std::optional<Value> name = entry.find("name");
  if (name && geometry.tissue_classes.contains(name->text()))
    name->warn(
        "the ramp has a tissue class of this name, so the region also takes in every voxel of "
        "those CT numbers; choose another name");
  if (entry.find("material") || !name)
    return add_part(geometry, {read_piece(entry, std::move(solid), library)});
  const std::optional<Medium> under = medium_under(solid, geometry);
  if (!under)
    entry.fail(
        "a solid without a `material` takes what lies under it, and that is not one medium here; "
        "give it one");
  add_part(geometry, {{std::move(solid), geometry.materials[under->material], under->density,
                       checked_name(name->text(), *name)}});
  geometry.solids.parts.back().only_named = true;
}

void add_copies(const Value& entry, const std::map<std::string, std::vector<Piece>>& parts,
                Geometry& geometry) {
  entry.allow({"type", "of", "at", "along"});
  const Value name = entry.at("of", "marker");
  const auto part = parts.find(name.text());
  if (part == parts.end()) {
    const auto known = parts | std::views::keys;
    name.fail(parts.empty() ? "there are no parts; define this under geometry.parts"
                            : "no part has this name; " +
                                  suggestion(name.text(), {known.begin(), known.end()}));
  }
  const auto vectors_in = [](const Value& given) {
    return given.is_list() && (given.items().empty() || given.items()[0].is_list())
               ? given.items()
               : std::vector{given};
  };
  const std::vector<Value> places = vectors_in(entry.at("at", "[[0, 0, 3], [1, 0, 3]]"));
  if (places.empty()) entry.at("at", "").fail("list at least one place");
  const Value along = entry.get("along", "z");
  const std::vector<Value> directions = vectors_in(along);
  if (directions.size() != 1 && directions.size() != places.size())
    along.fail(fmt::format("give one direction, or one for each of the {} places", places.size()));
  std::vector<Placement> frames;
  for (const Value& place : places) {
    frames.push_back(
        pointing(place.point(), read_direction(directions[frames.size() % directions.size()])));
    for (const Piece& piece : part->second)
      require_in_grid(place, piece.solid.placed(frames.back()), geometry.grid);
  }
  add_part(geometry, part->second, std::move(frames));
}

}  // namespace

std::vector<Piece> read_part(const Value& list, MaterialLibrary& library,
                             const std::vector<std::string>& other_keys) {
  std::vector<Piece> pieces;
  for (const Value& entry : list.one_or_several())
    pieces.push_back(read_piece(entry, read_solid(entry, other_keys, nullptr), library));
  if (pieces.empty()) list.fail("list at least one solid");
  return pieces;
}

void read_solids(const Value& section, MaterialLibrary& library, Geometry& geometry) {
  std::map<std::string, std::vector<Piece>> parts;
  const std::optional<Value> defined = section.find("parts");
  for (const Value& part : defined ? defined->entries() : std::vector<Value>{})
    parts[part.key()] = read_part(part, library);
  const std::optional<Value> given = section.find("solids");
  const std::vector<Value> entries = given ? given->one_or_several() : std::vector<Value>{};
  std::set<std::string> used;
  for (const Value& entry : entries) {
    entry.blame([&] {
      has_type(entry, "copies") ? add_copies(entry, parts, geometry)
                                : add_solid(entry, library, geometry);
    });
    if (has_type(entry, "copies")) used.insert(entry.at("of", "").text());
  }
  for (const Value& part : defined ? defined->entries() : std::vector<Value>{}) {
    if (!used.contains(part.key()))
      part.warn("this part stands nowhere; place it with a solid of type copies");
  }
  if (entries.empty()) return;

  measure_solids(geometry);
  for (std::size_t number = 0; number < entries.size(); ++number) {
    for (const Solid& solid : geometry.solids.parts[number].solids) {
      if (geometry.solids.volumes[solid.medium] == 0) {
        entries[number].warn(
            fmt::format("nothing of {} shows: it is empty, lies outside the grid, or is hidden by "
                        "a later solid",
                        in_quotes(geometry.regions[geometry.palette[solid.medium].region])));
      } else if (const double blur =
                     blur_of(solid.within[0]) / geometry.solids.thickness[solid.medium];
                 blur > 0.002) {
        entries[number].warn(
            fmt::format("this is so thin for its size that single precision can change it by "
                        "{:.1g}%; make it smaller or thicker",
                        100 * blur));
      }
    }
  }
}

}  // namespace clatter
