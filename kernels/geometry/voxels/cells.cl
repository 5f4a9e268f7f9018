// The voxel at a point, its faces and what it holds.
#pragma once

#include "core/model.cl"
#include "geometry/box.cl"

typedef struct {
  Int x, y, z;
} Cell;

/// The grid with its surround.
INLINE Box world_box(const Model* model) {
  const GeometrySetup* grid = &model->setup->geometry;
  return (Box){vec_of((Point){grid->x.low, grid->y.low, grid->z.low}),
               vec_of((Point){grid->x.high, grid->y.high, grid->z.high})};
}

INLINE Int cell_along(const Model* model, const GridAxis* axis, Float at, Mask active) {
  if (has(model, uneven_grid) && axis->scale == 0.0f) {
    return find_bin(model->tables, axis->edges, at, 0, axis->cells - 1, active);
  }
  return to_int(bounded(madd(at, axis->scale, axis->offset), 0.0f, axis->last_cell));
}

INLINE Cell cell_at(const Model* model, Vec at, Mask active) {
  const GeometrySetup* grid = &model->setup->geometry;
  return (Cell){cell_along(model, &grid->x, at.x, active),
                cell_along(model, &grid->y, at.y, active),
                cell_along(model, &grid->z, at.z, active)};
}

/// With x fastest.
INLINE Int cell_number(const Model* model, Cell cell) {
  const GeometrySetup* grid = &model->setup->geometry;
  return (cell.z * grid->y.cells + cell.y) * grid->x.cells + cell.x;
}

INLINE Vec lower_corner(const Model* model, Cell cell, Mask active) {
  const GeometrySetup* grid = &model->setup->geometry;
  return (Vec){load_float(model->tables, grid->x.edges, cell.x, active),
               load_float(model->tables, grid->y.edges, cell.y, active),
               load_float(model->tables, grid->z.edges, cell.z, active)};
}

INLINE Box cell_box(const Model* model, Cell cell, Mask active) {
  const GeometrySetup* grid = &model->setup->geometry;
  return (Box){lower_corner(model, cell, active),
               {load_next_float(model->tables, grid->x.edges, cell.x, active),
                load_next_float(model->tables, grid->y.edges, cell.y, active),
                load_next_float(model->tables, grid->z.edges, cell.z, active)}};
}

/// The voxel's index into the palette.
INLINE Int medium_of_voxel(const Model* model, Int voxel, Mask active) {
  if (!has(model, many_media)) return 0;
  return has(model, wide_voxels)
             ? gather_ushort((__global const ushort*)model->voxels, voxel, active)
             : gather_uchar(model->voxels, voxel, active);
}

INLINE Int medium_in(const Model* model, Cell cell, Mask active) {
  return medium_of_voxel(model, cell_number(model, cell), active);
}

/// A photon never comes back to a voxel. Read so, one does not push tables out of a GPU's cache.
/// But it splits a warp in a loop, which costs forced rays a sixth of their rate.
INLINE Int medium_read_once(const Model* model, Cell cell, Mask active) {
#if WIDTH == 1
  if (has(model, wide_voxels)) {
    return ((volatile __global const ushort*)
                model->voxels)[active ? (uint)cell_number(model, cell) : 0];
  }
#endif
  return medium_in(model, cell, active);
}

INLINE PaletteEntry contents_of(const Model* model, Int medium, Mask active) {
  const GeometrySetup* grid = &model->setup->geometry;
  if (has(model, many_media))
    return load_palette_entry(model->tables, grid->palette, medium, active);
  return (PaletteEntry){grid->only_material, grid->only_density, grid->only_inverse_density,
                        grid->only_region};
}
