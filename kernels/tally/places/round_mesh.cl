// The bin of a spherical or a cylindrical mesh that holds a point.
#pragma once

#include "tally/filters.cl"

/// Rises from 0 to 4 as (x, y) goes once round the origin, and needs no arc tangent.
INLINE Float angle_rank(Float x, Float y) {
  const Float rise = quotient(y, greater(fabs(x) + fabs(y), 1e-30f));
  return x < 0.0f ? 2.0f - rise : y < 0.0f ? 4.0f + rise : rise;
}

INLINE Vec in_mesh_axes(const MeshPlan* mesh, Vec a) {
  return (Vec){inner(a, vec_of(mesh->u)), inner(a, vec_of(mesh->v)), inner(a, vec_of(mesh->w))};
}

/// The part of a vector, in the mesh's axes, that the radius measures.
INLINE Vec radial_part(const MeshPlan* mesh, Vec a) {
  return (Vec){a.x, a.y, mesh->spherical ? a.z : (Float)0.0f};
}

/// From -1 to `bins`.
INLINE Int round_bin(const Model* model, MeshAxis axis, Float at, Mask active) {
  return find_bin(model->plans, axis.edges, at, -1, axis.bins, active);
}

/// For a point in the mesh's axes, whose shell is known. Negative outside the mesh.
INLINE Int place_in_shell(const Model* model, const MeshPlan* mesh, Int shell, Vec at,
                          Mask active) {
  const Float last = mesh->spherical ? angle_rank(at.z, root(madd(at.x, at.x, at.y * at.y))) : at.z;
  const Int y = round_bin(model, mesh->y, angle_rank(at.x, at.y), active);
  const Int z = round_bin(model, mesh->z, last, active);
  const Mask inside = counts_up_to(shell, mesh->x.bins) && counts_up_to(y, mesh->y.bins) &&
                      counts_up_to(z, mesh->z.bins);
  return inside ? (z * mesh->y.bins + y) * mesh->x.bins + shell : (Int)-1;
}

INLINE Int round_place(const Model* model, const MeshPlan* mesh, Vec point, Mask active) {
  const Vec at = in_mesh_axes(mesh, difference(point, vec_of(mesh->center)));
  const Vec radial = radial_part(mesh, at);
  return place_in_shell(model, mesh, round_bin(model, mesh->x, inner(radial, radial), active), at,
                        active);
}
