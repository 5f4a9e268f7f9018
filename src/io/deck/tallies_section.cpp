// `tallies`. Each type reads its own keys, in model/tallies.
#include <fmt/format.h>

#include "io/deck/curve_keys.hpp"
#include "io/deck/sections.hpp"
#include "model/limits.hpp"

namespace clatter {

namespace {

ScatterGrid read_grid(const Value& map, MaterialLibrary& library, const Detector& detector) {
  map.allow({"ratio", "strip", "gap", "material", "interspace", "focus"});
  ScatterGrid grid{{library.read_material(map.get("material", "lead")),
                    map.at("strip", "0.04 mm").positive(Dimension::length)},
                   {library.read_material(map.get("interspace", "aluminium")),
                    map.at("gap", "0.2 mm").positive(Dimension::length)},
                   map.at("ratio", "10").positive(Dimension::number)};
  if (grid.strip.thickness > grid.gap.thickness)
    map.fail("the strips are wider than their gaps; check the units");
  if (detector.radius > 0)
    map.forbid({"focus"}, "a curved detector's strips point to its own axis; remove this");
  if (const auto focus = map.find("focus")) grid.focus = focus->positive(Dimension::length);
  return grid;
}

void read_detector_parts(const Value& entry, MaterialLibrary& library, Detector& detector) {
  if (const std::optional<Value> map = entry.find("absorber")) {
    map->allow({"material", "thickness"});
    detector.absorber = {library.read_material(map->at("material", "cesium iodide")),
                         map->at("thickness", "0.6 mm").positive(Dimension::length)};
  }
  if (const std::optional<Value> table = entry.find("response")) {
    detector.response = read_curve(*table, Dimension::energy, Dimension::fraction);
    if (std::ranges::max(detector.response.y) > 10)
      table->fail("these are factors on the score, such as 0.8 or 80%, and 10 at most");
  }
  if (const auto map = entry.find("grid")) detector.grid = read_grid(*map, library, detector);
}

}  // namespace

std::vector<Tally> read_tallies(const Value& section, const Geometry& geometry,
                                MaterialLibrary& library) {
  if (section.is_map() && section.entries().size() > max_tallies) {
    section.fail(fmt::format("past the limit of {} tallies; join some in one mesh", max_tallies));
  }
  std::vector<Tally> tallies;
  for (const Value& entry : section.entries()) {
    Tally& tally = tallies.emplace_back(read_tally(entry, geometry));
    if (Detector* const detector = std::get_if<Detector>(&tally.places))
      read_detector_parts(entry, library, *detector);
    if (const std::optional<Value> medium = entry.find("medium")) {
      const Substance substance = library.read(*medium);
      tally.medium = library.materials()[substance.material];
    }
  }
  return tallies;
}

}  // namespace clatter
