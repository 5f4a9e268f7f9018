// The tables of kernels/geometry/zones.cl. They depend on the problem alone.
#pragma once

#include "physics/photon_tables.hpp"
#include "transport/world.hpp"

namespace clatter {

/// The zones are chosen for photons of `typical_energy`; their majorants hold at every energy.
void add_zone_tables(TableBuffer& buffer, const World& world, const PhotonTables& photons,
                     double typical_energy, shared::Setup& setup);

}  // namespace clatter
