// Air kerma free in air: the quantity in which an X-ray tube's output is measured.
#pragma once

#include <vector>

#include "model/sources/source.hpp"

namespace clatter {

/// Collision kerma in Gy per source particle, from the photons of the sources alone: nothing
/// attenuates or scatters them. Those under the cut-off go nowhere, and give none. Throws
/// InputError for a pencil or volume source.
double free_air_kerma(const std::vector<Source>& sources, Vector point, double cutoff);

}  // namespace clatter
