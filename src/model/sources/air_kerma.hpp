// Air kerma free in air: the quantity in which an X-ray tube's output is measured.
#pragma once

#include <vector>

#include "model/sources/source.hpp"

namespace clatter {

/// Collision kerma in Gy per source particle, from the photons of the sources alone: nothing
/// attenuates or scatters them. Those under the cut-off go nowhere, and give none. Throws
/// InputError for a pencil or volume source.
double free_air_kerma(const std::vector<Source>& sources, Vector point, double cutoff);

/// The part of it that one turn of the gantry gives at the mean current, with the table standing.
double free_air_kerma_of_a_turn(std::vector<Source> sources, Vector point, double cutoff);

/// In mAs, of all the tubes together.
double charge_per_particle(const std::vector<Source>& sources);

}  // namespace clatter
