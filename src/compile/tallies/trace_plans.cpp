#include "compile/tallies/trace_plans.hpp"

#include "compile/sources/emitter_plans.hpp"
#include "compile/tallies/detector_plan.hpp"
#include "physics/photons/attenuation.hpp"
#include "physics/photons/photon_tables.hpp"

namespace clatter {
namespace {

/// Lines at the mean energies of bands 3% wide, of which none holds an absorption edge.
Spectrum as_lines(const Source& source, const Problem& problem, const Detector& detector) {
  std::vector<double> edges{problem.physics.photon_cutoff};
  for (const Material& material : problem.geometry->materials)
    append(edges, absorption_edges(material));
  if (source.bowtie) append(edges, absorption_edges(source.bowtie->material));
  if (detector.absorber) append(edges, absorption_edges(detector.absorber->material));
  if (detector.grid) append(edges, absorption_edges(detector.grid->strip.material));
  std::ranges::sort(edges);
  Spectrum fine = finely_binned(source.spectrum, edges);
  std::ranges::stable_sort(fine, {}, &SpectrumBin::low);
  Spectrum lines;
  double end = 0;
  for (const SpectrumBin& bin : fine) {
    const double energy = (bin.low + bin.high) / 2;
    if (energy < problem.physics.photon_cutoff || bin.weight <= 0) continue;
    if (energy >= end) {
      lines.emplace_back();
      const auto edge = std::ranges::upper_bound(edges, energy);
      end = std::min(1.03 * bin.low, edge == edges.end() ? INFINITY : *edge);
    }
    SpectrumBin& line = lines.back();
    line.weight += bin.weight;
    line.low += (energy - line.low) * bin.weight / line.weight;
  }
  return lines;
}

/// Rays lie half a voxel apart at the middle of the grid, and at least 4 to a side of a spot that
/// blurs the image.
int samples_for(const Divergent& beam, const Field& face, const Detector& detector,
                std::size_t views, const Grid& grid) {
  const double pitch =
      std::max(2 * length(face.u) / detector.pixels[0], 2 * length(face.v) / detector.pixels[1]);
  const double nearness = std::min(
      1.0, length(center_of(bounds(grid)) - beam.position) / length(face.center - beam.position));
  const double voxel =
      std::min({finest_width(grid[0]), finest_width(grid[1]), finest_width(grid[2])});
  const double blur = std::ranges::max(beam.focal_spot) * (1 - nearness);
  const double wanted =
      std::max(2 * pitch * nearness / voxel, blur > 0.5 * pitch * nearness ? 4.0 : 2.0);
  // A small image can afford to find the edges of the field too.
  const double ample =
      std::min(1024 / std::sqrt(1.0 * detector.pixels[0] * detector.pixels[1] * views), 64.0);
  return static_cast<int>(std::ceil(std::max(std::min(wanted, 16.0), ample)));
}

}  // namespace

shared::TracePlan add_trace_plan(const Problem& problem, const Source& source, const Tally& tally,
                                 PlanBuilder& builder) {
  const Geometry& geometry = *problem.geometry;
  const auto& detector = std::get<Detector>(tally.places);
  const auto& beam = std::get<Divergent>(source.emitter);
  const double per_steradian =
      1 / beam.solid_angle() / (source.bowtie ? source.bowtie->transmission : 1);
  const Spectrum lines = as_lines(source, problem, detector);
  std::vector<double> rows;
  for (const SpectrumBin& line : lines) {
    const double in_bowtie = source.bowtie
                                 ? source.bowtie->material.density *
                                       mass_attenuation(source.bowtie->material, line.low).total()
                                 : 0;
    append(rows,
           {line.low, per_steradian * line.weight * (tally.score == Score::energy ? line.low : 1),
            in_bowtie});
    for (const Material& material : geometry.materials)
      rows.push_back(transported_attenuation(material, line.low, problem.physics));
  }
  const std::vector<Field> faces = detector.faces(problem);
  const Field& field = beam.field;
  const Surround surround = geometry.surround.value_or(Surround{});
  return {.detector = pack(detector, problem, builder),
          .source = pack(source, builder),
          .position = to_point(builder.world.local(beam.position)),
          .to_field = to_point(field.center - beam.position),
          .per_u = to_point(1 / dot(field.u, field.u) * field.u),
          .per_v = to_point(1 / dot(field.v, field.v) * field.v),

          .lines = builder.tables.add_words(std::vector<float>(rows.begin(), rows.end())),
          .line_count = static_cast<int>(lines.size()),
          .materials = static_cast<int>(geometry.materials.size()),
          .samples = samples_for(beam, detector.gantry(problem) ? detector.face : faces[0],
                                 detector, faces.size(), geometry.grid),
          .surround_material = static_cast<int>(surround.material),
          .surround_density = static_cast<float>(surround.density)};
}

Gantry gantry_of(const Problem& problem, const Tally& tally) {
  const auto& detector = std::get<Detector>(tally.places);
  const Rotation* const rotation = detector.gantry(problem);
  const std::optional<Box> point = bounds_of(problem.sources[0].emitter);
  const auto is_there = [&](const Source& source) { return bounds_of(source.emitter) == point; };
  const Field face = rotation ? detector.face : detector.faces(problem)[0];
  Gantry own{.center = face.center,
             .u = normalized(face.u),
             .v = normalized(face.v),
             .radius = detector.radius};
  if (!rotation || !point || point->from != point->to ||
      !std::ranges::all_of(problem.sources, is_there))
    return own;
  own.source = point->from;
  own.axis = rotation->axis;
  own.pivot = rotation->center;
  own.feed = rotation->feed;
  return own;
}

}  // namespace clatter
