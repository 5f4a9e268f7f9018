#include "plot/deck_figure.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "model/geometry/solid_volumes.hpp"
#include "plot/beam_lines.hpp"

namespace clatter {

namespace {

/// Makes a panel as high as its list of names, by showing more and not by stretching.
void make_room(Panel& panel, int height) {
  if (height <= panel.height) return;
  auto& [from, to] = *panel.y.range;
  const double more = (to - from) * (height - panel.height) / (2.0 * panel.height);
  from -= more;
  to += more;
  panel.height = height;
}

/// Each detector's rim, where it stands in the first view.
std::vector<std::vector<Vector>> detector_rims(const Problem& problem) {
  std::vector<std::vector<Vector>> rims;
  for (const Tally& tally : problem.tallies) {
    const std::optional<Detector> detector = surface_of(tally);
    if (!detector) continue;
    const Field face = detector->faces(problem)[0];
    const double radius = detector->radius > 0 ? detector->radius : max_length;
    std::vector<Vector>& rim = rims.emplace_back();
    for (const double side : {-1, 1}) {
      for (const double along : uniform_axis(-side, side, 16).edges) {
        const double angle = along * length(face.u) / radius;
        rim.push_back(face.center + side * face.v + radius * std::sin(angle) * normalized(face.u) -
                      radius * (1 - std::cos(angle)) * face.normal());
      }
    }
    rim.push_back(rim[0]);
  }
  return rims;
}

/// The first source's. A line is drawn as if it were 1% of the highest energy wide.
Panel source_spectrum(const Spectrum& spectrum) {
  const Axis bins = uniform_axis(0, 1.02 * top_energy(spectrum), 102);
  Series curve;
  for (std::size_t i = 0; i < bins.bins(); ++i) {
    const double share =
        share_below(spectrum, bins.edges[i + 1]) - share_below(spectrum, bins.edges[i]);
    for (const double edge : {bins.edges[i], bins.edges[i + 1]})
      curve.points.push_back({1e3 * edge, share / (1e3 * bins.width(i))});
  }
  return {"the source's spectrum", {"energy", "keV"}, {"particles", "1/keV"}, {curve}};
}

/// A stepping capsule is drawn at its first dwell.
std::vector<Solid> solids_shown(const Problem& problem) {
  Solids solids = problem.geometry->solids;
  for (const Source& source : problem.sources) {
    if (const Brachy* const own = std::get_if<Brachy>(&source.emitter); own && own->steps)
      solids.parts[own->part].frames = {own->frames[0]};
  }
  return solids.placed();
}

/// A capsule's region holds several materials, which are told apart.
bool is_capsule(const Geometry& geometry, const Medium& medium) {
  return geometry.regions[medium.region] == capsule_region;
}

/// What a slice passes through: the voxels, or fine pixels where there are solids.
struct Cut {
  Grid grid;
  std::vector<std::uint16_t> media;
};

Cut cut_through(const Geometry& geometry, std::vector<Solid> solids, const Slice& slice,
                const Box& shown) {
  Cut cut{geometry.grid};
  Box plane = common(shown, bounds(geometry.grid));
  const double height = slice.through[slice.normal()];
  plane.from[slice.normal()] = height - 1e-9;
  plane.to[slice.normal()] = height + 1e-9;
  for (std::size_t a = 0; a < 3 && !solids.empty(); ++a)
    cut.grid[a] = uniform_axis(plane.from[a], plane.to[a], a == slice.normal() ? 1 : 340);
  if (!solids.empty())
    cut.grid[slice.normal()] = {
        {height - 3e-9, height - 1e-9, height + 1e-9}};  // two bins give it a title
  std::erase_if(solids, [&](const Solid& each) {
    return each.relation(Brick::of(plane)) == Relation::outside;
  });
  for (const std::size_t cell : cells_in(cut.grid, slice)) {
    const Vector at = center_of_cell(cut.grid, cell);
    const Solid* const solid = solid_at(solids, at);
    cut.media.push_back(solid ? solid->medium : geometry.voxels[voxel_at(geometry.grid, at)]);
  }
  return cut;
}

class DeckSlices {
 public:
  enum class Zoom { whole, solids };

  DeckSlices(const Problem& problem, const View& view, Zoom zoom)
      : problem_(problem), geometry_(*problem.geometry), shown_(bounds(geometry_.grid)) {
    const Vector center = 0.5 * (shown_.from + shown_.to);
    const std::vector<Solid> solids = solids_shown(problem);
    // Small solids have a row of their own, which shows just them.
    Box around = solids.empty() ? shown_ : solids[0].brick().extent();
    for (const Solid& solid : solids) around = enclosing(around, solid.brick().extent());
    const Vector usual =
        solids.empty()
            ? nearest_on_beam(problem.sources.front(), center)
            : center_of(std::ranges::min(solids, {},
                                         [&](const Solid& each) {
                                           return each.brick().volume() *
                                                  (1 + 1e-3 * length(each.brick().frame.origin -
                                                                     center_of(around)));
                                         })
                            .brick()
                            .extent());
    const Brachy* const implant = std::get_if<Brachy>(&problem.sources.front().emitter);
    slices_ = slices_through(
        point_in(geometry_.grid, view.at, implant ? implant->frames[0].origin : usual));
    is_small_ = length(around.to - around.from) < length(shown_.to - shown_.from) / 3;
    for (const std::vector<Vector>& rim : detector_rims(problem)) {
      for (const Vector& point : rim) shown_ = enclosing(shown_, {point, point});
    }
    const Vector margin = 0.1 * (shown_.to - shown_.from);
    shown_ = {shown_.from - margin, shown_.to + margin};
    if (zoom == Zoom::solids) {
      const double reach = 0.6 * std::ranges::max(around.to - around.from);
      shown_ = {center_of(around) - Vector{reach, reach, reach},
                center_of(around) + Vector{reach, reach, reach}};
    }
    for (std::size_t i = 0; i < 3; ++i) {
      cuts_[i] = cut_through(geometry_, solids, slices_[i], shown_);
      media_.insert(cuts_[i].media.begin(), cuts_[i].media.end());
    }
  }

  [[nodiscard]] bool has_small_solids() const { return is_small_; }

  /// Empty when the slices hold too many different names.
  [[nodiscard]] std::vector<Panel> by_name(
      const std::function<std::string(const Medium&)>& name_of_medium) const {
    std::vector<std::string> names;
    std::vector<double> numbers(geometry_.palette.size());
    const auto density = [&](std::uint16_t medium) { return geometry_.palette[medium].density; };
    std::vector<std::uint16_t> lightest_first(media_.begin(), media_.end());
    std::ranges::stable_sort(lightest_first, {}, density);
    for (const std::uint16_t medium : lightest_first) {
      const std::string name = name_of_medium(geometry_.palette[medium]);
      numbers[medium] = std::ranges::find(names, name) - names.begin();
      if (numbers[medium] == names.size()) names.push_back(name);
      if (names.size() > most_categories) return {};
    }
    const bool gas = density(lightest_first.front()) < 0.01;
    return panels(numbers, {.names = names},
                  gas ? Palette::gas_and_categories : Palette::categories);
  }

  [[nodiscard]] std::vector<Panel> by_density() const {
    std::vector<double> densities;
    for (const Medium& medium : geometry_.palette) densities.push_back(medium.density);
    double most = 0;
    for (const std::uint16_t medium : media_) most = std::max(most, densities[medium]);
    return panels(densities, {"density", "g/cm³", Spacing::linear, std::array{0.0, most}},
                  Palette::grey);
  }

  [[nodiscard]] bool density_varies_in_a_region() const {
    std::map<std::pair<std::uint32_t, std::uint32_t>, double> densities;
    return std::ranges::any_of(media_, [&](std::uint16_t index) {
      const Medium& medium = geometry_.palette[index];
      return densities
                 .emplace(
                     std::pair{medium.region, is_capsule(geometry_, medium) ? medium.material : 0},
                     medium.density)
                 .first->second != medium.density;
    });
  }

 private:
  [[nodiscard]] std::vector<Panel> panels(const std::vector<double>& by_medium,
                                          const PlotAxis& scale, Palette palette) const {
    std::vector<Panel> row;
    for (const Slice& slice : slices_) {
      const Cut& cut = cuts_[row.size()];
      Panel& panel = row.emplace_back(slice_panel(cut.grid, slice, shown_));
      for (const std::uint16_t medium : cut.media) panel.map->values.push_back(by_medium[medium]);
      panel.map->scale = scale;
      panel.map->palette = palette;
      panel.map->colour_bar = &slice == &slices_.back();
      for (const std::vector<Vector>& rim : detector_rims(problem_)) {
        Series& line = panel.series.emplace_back();
        for (const Vector& point : rim)
          line.points.push_back({point[slice.across], point[slice.up]});
      }
      for (const Source& source : problem_.sources) {
        if (source.weight == 0 || std::holds_alternative<Brachy>(source.emitter)) continue;
        for (Series& line : beam_lines(source, slice, shown_))
          panel.series.push_back(std::move(line));
      }
    }
    make_room(row.back(), 17 * static_cast<int>(scale.names.size()));
    return row;
  }

  const Problem& problem_;
  const Geometry& geometry_;
  Box shown_;
  std::array<Slice, 3> slices_;
  std::array<Cut, 3> cuts_;
  bool is_small_ = false;
  std::set<std::uint16_t> media_;  // those that the slices cut
};

}  // namespace

Figure deck_figure(const Deck& deck, const View& view) {
  const Geometry& geometry = *deck.problem.geometry;
  Figure figure{deck.title, {}, directions_text(geometry.orientation.patient)};
  for (const DeckSlices::Zoom zoom : {DeckSlices::Zoom::whole, DeckSlices::Zoom::solids}) {
    const DeckSlices slices(deck.problem, view, zoom);
    std::vector<Panel> named = slices.by_name([&](const Medium& medium) {
      const std::string& name = geometry.regions[medium.region];
      if (is_capsule(geometry, medium)) return geometry.materials[medium.material].name;
      return geometry.tissue_classes.contains(name) ? tissue_class_label(name) : name;
    });
    if (named.empty())
      named = slices.by_name(
          [&](const Medium& medium) { return geometry.materials[medium.material].name; });
    if (!named.empty()) figure.rows.push_back(named);
    if (named.empty() || slices.density_varies_in_a_region())
      figure.rows.push_back(slices.by_density());
    if (!slices.has_small_solids()) break;
  }
  if (const Spectrum& spectrum = deck.problem.sources[0].spectrum; spectrum.size() > 1)
    figure.rows.push_back({source_spectrum(spectrum)});
  return figure;
}

}  // namespace clatter
