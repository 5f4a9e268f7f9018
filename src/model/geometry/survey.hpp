// The scales of a geometry, from which electron transport takes its own.
#pragma once

#include <vector>

#include "model/geometry/geometry.hpp"

namespace clatter {

struct GeometrySurvey {
  /// The medium of the median density by mass: the tissue of a patient, however much air is around.
  Medium typical;
  /// By material, in g/cm2 at its greatest density: the least length that it takes up along any
  /// axis, or that of a separate layer of it in voxels much thinner than the axis's others.
  std::vector<double> thickness;
};

/// `outer` is the box of its surround, if it has one.
GeometrySurvey survey_geometry(const Geometry& geometry, const Box& outer);

double finest_spacing(const Grid& grid);

}  // namespace clatter
