// `tallies`: meshes, regions and detectors.
#include <fmt/core.h>

#include "deck/figures.hpp"
#include "deck/sections.hpp"
#include "problem/limits.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

Grid read_mesh(const Value& entry, const Grid& grid) {
  if (!entry.find("x") && !entry.find("y") && !entry.find("z")) return grid;
  Grid mesh;
  bool apart = false;
  for (std::size_t a = 0; a < 3; ++a) {
    const std::optional<Value> axis = entry.find(axis_names[a]);
    mesh[a] = axis ? read_axis(*axis) : Axis{{grid[a].from(), grid[a].to()}};
    apart = apart || mesh[a].from() >= grid[a].to() || mesh[a].to() <= grid[a].from();
  }
  if (!within(bounds(mesh), bounds(grid))) {
    entry.warn(fmt::format("{} of the mesh lies outside the grid ({}), where it scores nothing",
                           apart ? "all" : "part", extent_text(bounds(grid))));
  }
  return mesh;
}

void read_detector(const Value& entry, const Geometry& geometry, Tally& tally) {
  if (geometry.boundary == Boundary::periodic) {
    entry.fail("a detector has no place in a periodic grid; remove it, or make the boundary open");
  }
  const Vector center = entry.at("center", "[0, 0, 40]").point();
  const Vector normal = entry.at("normal", "[0, 0, 1]").direction();
  if (!entry.find("size")) entry.fail("`size` is missing; add it, as in `size: [40, 40]`");
  tally.detector = read_field(entry, center, normal, entry.find("up"));
  const std::vector<Value> pixels = entry.at("pixels", "[256, 256]").items(2, "[256, 256]");
  tally.pixels = {pixels[0].count(1, max_axis_bins), pixels[1].count(1, max_axis_bins)};
}

Score read_score(const Value& entry, TallyType type) {
  const bool detector = type == TallyType::detector;
  const Value value = entry.get("score", detector ? "energy" : "dose");
  const auto score = value.choice<Score>();
  if (score != Score::energy && detector != (score == Score::count)) {
    value.fail(fmt::format("type {} cannot score {}; use {}", name_of(type), name_of(score),
                           detector ? "energy or count" : "energy, dose, kerma or fluence"));
  }
  return score;
}

Tally read_tally(const Value& entry, const Geometry& geometry, MaterialLibrary& library) {
  const std::vector<std::string> detector_keys{"center", "normal", "up", "size", "pixels"};
  entry.allow({"type", "score", "x", "y", "z", "center", "normal", "up", "size", "pixels",
               "energy_bins", "medium"});
  Tally tally{checked_name(entry.key(), entry)};
  if (tally.name == "." || tally.name.find('/') != std::string::npos) {
    entry.fail("this cannot name a group in the result file; choose a name without /");
  }
  tally.type = entry.get("type", "mesh").choice<TallyType>();
  tally.score = read_score(entry, tally.type);

  if (tally.type == TallyType::detector) {
    read_detector(entry, geometry, tally);
  } else {
    entry.forbid(detector_keys, "only a detector has this key; remove it or change `type`");
  }
  if (tally.type == TallyType::mesh) {
    tally.mesh = read_mesh(entry, geometry.grid);
  } else {
    entry.forbid(axis_names, "only a mesh has axes; remove this one or change `type`");
  }
  if (const std::optional<Value> bins = entry.find("energy_bins")) {
    if (tally.type != TallyType::detector && tally.score != Score::fluence) {
      bins->fail("only fluence and detectors are resolved in energy; remove it or change `score`");
    }
    tally.energy_bins = read_axis(*bins, Dimension::energy);
    if (tally.energy_bins->from() < 0 || tally.energy_bins->to() > 1e3) {
      bins->fail("give edges from 0 to 1 GeV; check the unit");
    }
  }
  if (const std::optional<Value> medium = entry.find("medium")) {
    if (tally.score != Score::kerma) medium->fail("only kerma takes a medium; use `score: kerma`");
    const Substance substance = library.read(*medium);
    if (substance.density == 0) medium->fail("there is no kerma in vacuum; name a material");
    tally.medium = library.materials()[substance.material];
  }
  return tally;
}

/// In floating point, as four axes within their own limit can overflow an integer.
double bins_of(Tally tally, std::size_t regions) {
  const double energies = tally.energy_bins ? static_cast<double>(tally.energy_bins->bins()) : 1;
  tally.energy_bins.reset();
  return energies * static_cast<double>(bin_count(tally, regions));
}

}  // namespace

std::vector<Tally> read_tallies(const Value& section, const Geometry& geometry,
                                MaterialLibrary& library) {
  if (section.is_map() && section.entries().size() > max_tallies) {
    section.fail(fmt::format("past the limit of {} tallies; join some in one mesh", max_tallies));
  }
  std::vector<Tally> tallies;
  double bins = 0;
  for (const Value& entry : section.entries()) {
    tallies.push_back(read_tally(entry, geometry, library));
    bins += bins_of(tallies.back(), geometry.regions.size());
    if (bins > max_tally_bins) {
      entry.fail(fmt::format("this makes {:.3g} bins in all, past the limit of {:g}; use fewer",
                             bins, double{max_tally_bins}));
    }
  }
  return tallies;
}

}  // namespace clatter
