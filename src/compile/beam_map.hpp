// Roughly where a problem's photon beams leave their dose, from a few thousand attenuated rays.
#pragma once

#include "model/problem.hpp"

namespace clatter {

struct BeamMap {
  Grid grid;                   // coarse and even, over the geometry's
  std::vector<double> shares;  // of the peak: the most in a cell or its neighbours
};

/// Every source must have rays. Only what lies within `wanted` counts.
BeamMap map_beams(const Problem& problem, const Box& wanted);

}  // namespace clatter
