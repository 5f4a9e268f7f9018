#include "model/geometry/survey.hpp"

#include <algorithm>
#include <limits>

#include "support/parallel.hpp"

namespace clatter {

namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

struct MediumSurvey {
  double mass = 0;
  Box extent{{unbounded, unbounded, unbounded}, {-unbounded, -unbounded, -unbounded}};

  void include(const Box& box) { extent = enclosing(extent, box); }
};

/// By palette entry, over some rows along x.
std::vector<MediumSurvey> survey_rows(const Geometry& geometry, std::size_t from, std::size_t to) {
  const auto& [x, y, z] = geometry.grid;
  std::vector<MediumSurvey> surveys(geometry.palette.size());
  for (std::size_t number = from; number < to; ++number) {
    const std::uint16_t* row = &geometry.voxels[number * x.bins()];
    const std::size_t j = number % y.bins();
    const std::size_t k = number / y.bins();
    for (std::size_t first = 0, end = 0; first < x.bins(); first = end) {
      while (end < x.bins() && row[end] == row[first]) ++end;
      MediumSurvey& survey = surveys[row[first]];
      survey.mass += geometry.palette[row[first]].density * (x.edges[end] - x.edges[first]) *
                     y.width(j) * z.width(k);
      survey.include({{x.edges[first], y.edges[j], z.edges[k]},
                      {x.edges[end], y.edges[j + 1], z.edges[k + 1]}});
    }
  }
  return surveys;
}

/// The parts are the same on any machine, and so is their sum.
std::vector<MediumSurvey> survey_media(const Geometry& geometry) {
  const std::size_t rows = geometry.grid[1].bins() * geometry.grid[2].bins();
  const std::size_t grain = rows / (geometry.voxels.size() < 1 << 20 ? 1 : 16) + 1;
  std::vector<std::vector<MediumSurvey>> parts((rows - 1) / grain + 1);
  parallel_ranges(rows, grain, [&](std::size_t from, std::size_t to) {
    parts[from / grain] = survey_rows(geometry, from, to);
  });
  std::vector<MediumSurvey> surveys(geometry.palette.size());
  for (const std::vector<MediumSurvey>& part : parts) {
    for (std::size_t entry = 0; entry < surveys.size(); ++entry) {
      surveys[entry].mass += part[entry].mass;
      surveys[entry].include(part[entry].extent);
    }
  }
  return surveys;
}

Medium typical_medium(const Geometry& geometry, const std::vector<MediumSurvey>& surveys) {
  std::vector<std::pair<double, std::size_t>> by_density;
  double left = 0;
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    by_density.emplace_back(geometry.palette[i].density, i);
    left += surveys[i].mass / 2;
  }
  if (left == 0 && geometry.surround)
    return {geometry.surround->material, geometry.surround->density};
  std::ranges::sort(by_density);
  for (const auto& [density, i] : by_density) {
    left -= surveys[i].mass;
    if (left <= 0) return geometry.palette[i];
  }
  return geometry.palette[by_density.back().second];
}

std::vector<double> material_thickness(const Geometry& geometry, const Box& outer,
                                       const std::vector<MediumSurvey>& surveys) {
  std::vector<MediumSurvey> merged(geometry.materials.size());
  std::vector<double> thickness(geometry.materials.size());
  const auto include = [&](std::size_t material, double density, const Box& box) {
    merged[material].include(box);
    thickness[material] = std::max(thickness[material], density);
  };
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    include(geometry.palette[i].material, geometry.palette[i].density, surveys[i].extent);
  }
  if (const auto& around = geometry.surround) include(around->material, around->density, outer);
  for (std::size_t i = 0; i < merged.size(); ++i) {
    thickness[i] =
        geometry.boundary == Boundary::periodic
            ? unbounded
            : thickness[i] * std::ranges::min(merged[i].extent.to - merged[i].extent.from);
  }
  return thickness;
}

}  // namespace

GeometrySurvey survey_geometry(const Geometry& geometry, const Box& outer) {
  const std::vector<MediumSurvey> surveys = survey_media(geometry);
  return {typical_medium(geometry, surveys), material_thickness(geometry, outer, surveys)};
}

double finest_spacing(const Grid& grid) {
  double finest = unbounded;
  for (const Axis& axis : grid) finest = std::min(finest, finest_width(axis));
  return finest;
}

}  // namespace clatter
