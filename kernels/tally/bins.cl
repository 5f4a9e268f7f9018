// Which bin of a tally a place and an energy belong to.
//
// A mesh's bin follows from the voxel, and from the position only where the mesh cuts that voxel.
// So rounding can never score the dose of a dense voxel in its neighbour of air.
#pragma once

#include "geometry/cells.cl"

typedef __global const TallyPlan* Plan;

INLINE Plan tally_plan(const Model* model, int number) {
  return (Plan)(words_of(model) + model->setup->tallies.plans) + number;
}

/// From -1 to `bins`: the two ends are outside the mesh.
INLINE Int mesh_bin_along(const Model* model, MeshAxis axis, bool cuts_voxels, Int cell, Float at,
                          Mask active) {
  const Int first = load_int(model, axis.spans, 2 * cell, active);
  if (!cuts_voxels) return first;
  return find_bin(model, axis.edges, at, first, load_int(model, axis.spans + 1, 2 * cell, active),
                  active);
}

INLINE Cell mesh_bin(const Model* model, Plan plan, bool cuts_voxels, Cell cell, Vec at,
                     Mask active) {
  return (Cell){mesh_bin_along(model, plan->x, cuts_voxels, cell.x, at.x, active),
                mesh_bin_along(model, plan->y, cuts_voxels, cell.y, at.y, active),
                mesh_bin_along(model, plan->z, cuts_voxels, cell.z, at.z, active)};
}

INLINE Mask counts_up_to(Int index, int count) { return uint_of_bits(index) < (uint)count; }

/// Negative outside the mesh.
INLINE Int mesh_place(Plan plan, Cell bin) {
  const Mask inside = counts_up_to(bin.x, plan->x.bins) && counts_up_to(bin.y, plan->y.bins) &&
                      counts_up_to(bin.z, plan->z.bins);
  return inside ? (bin.z * plan->y.bins + bin.y) * plan->x.bins + bin.x : (Int)-1;
}

/// The first bin for this energy; negative outside the energy bins. A bin holds its upper edge,
/// so the host stores the float just above each edge.
INLINE Int first_bin_for_energy(const Model* model, Plan plan, Float energy, Mask active) {
  if (plan->energy_bins == 0) return plan->first_bin;
  const Int bin = find_bin(model, plan->energy_edges, energy, -1, plan->energy_bins, active);
  return counts_up_to(bin, plan->energy_bins) ? plan->first_bin + bin * plan->places : (Int)-1;
}
