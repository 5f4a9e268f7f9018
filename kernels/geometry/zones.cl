// Zones: the boxes within which Woodcock tracking uses one majorant.
#pragma once

#include "geometry/cells.cl"

INLINE Zone zone_at(const Model* model, Vec at, Mask active) {
  const GeometrySetup* grid = &model->setup->geometry;
  if (!has(model, many_zones)) {
    const Int medium = has(model, mixed_zones) ? -1 : 0;
    return (Zone){grid->x.low,  grid->y.low,  grid->z.low,  0,
                  grid->x.high, grid->y.high, grid->z.high, medium};
  }
  const Cell cell = cell_at(model, at, active);
  const Int block = load_int(model->tables, grid->x.blocks, cell.x, active) +
                    load_int(model->tables, grid->y.blocks, cell.y, active) +
                    load_int(model->tables, grid->z.blocks, cell.z, active);
  return load_zone(model->tables, grid->zones, load_int(model->tables, grid->zone_of_block, block, active), active);
}

INLINE Box zone_box(Zone zone) {
  return (Box){{zone.low_x, zone.low_y, zone.low_z}, {zone.high_x, zone.high_y, zone.high_z}};
}

/// Reads the voxel only where the zone holds several media.
INLINE Int medium_in_zone(const Model* model, Zone zone, Vec at, Mask active) {
  const Mask mixed = active && zone.medium < 0;
  if (has(model, mixed_zones) && any_lane(mixed)) {
    SET(mixed, zone.medium, medium_in(model, cell_at(model, at, mixed), mixed));
  }
  return zone.medium;
}
