// The bin of a mesh that holds a point.
//
// It follows from the voxel, and from the position only where the mesh cuts that voxel. So rounding
// can never score the dose of a dense voxel in its neighbour of air.
#pragma once

#include "tally/places/round_mesh.cl"

/// From -1 to `bins`: the two ends are outside the mesh.
INLINE Int mesh_bin_along(const Model* model, MeshAxis axis, int most_cuts, Int cell, Float at,
                          Mask active) {
  if (most_cuts == 0) return load_int(model->plans, 4 * axis.spans, 4 * cell, active);
  const MeshSpan span = load_mesh_span(model->plans, axis.spans, cell, active);
  if (most_cuts == 1) return at < span.cut ? span.first : span.last;
  return find_bin(model->plans, axis.edges, at, span.first, span.last, active);
}

/// Negative outside the mesh.
INLINE Int mesh_bin(const Model* model, const BinsPlan* bins, Cell cell, Vec at, Mask active) {
  const MeshPlan* mesh = &bins->mesh;
  if (is(bins, ON_VOXELS)) return cell_number(model, cell);
  if (is(bins, ROUND_MESH)) return round_place(model, mesh, at, active);
  const int cuts = is(bins, CUTS_VOXELS) ? mesh->most_cuts : 0;
  const Int x = mesh_bin_along(model, mesh->x, cuts, cell.x, at.x, active);
  const Int y = mesh_bin_along(model, mesh->y, cuts, cell.y, at.y, active);
  const Int z = mesh_bin_along(model, mesh->z, cuts, cell.z, at.z, active);
  const Mask inside = counts_up_to(x, mesh->x.bins) && counts_up_to(y, mesh->y.bins) &&
                      counts_up_to(z, mesh->z.bins);
  return inside ? (z * mesh->y.bins + y) * mesh->x.bins + x : (Int)-1;
}
