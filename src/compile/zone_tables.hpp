// The tables of kernels/geometry/zones.cl. They depend on the problem alone.
#pragma once

#include "compile/voxel_world.hpp"
#include "physics/photons/photon_tables.hpp"

namespace clatter {

/// The zones are chosen for photons that meet this `attenuation` in each entry of the palette, in
/// 1/cm. Their majorants hold at every energy.
void add_zone_tables(TableBuffer& buffer, const VoxelWorld& world, const PhotonTables& photons,
                     const std::vector<float>& attenuation, shared::Setup& setup);

}  // namespace clatter
