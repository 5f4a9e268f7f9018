// Where in a tally a point scores, whatever the estimator: a mesh's bin, a region, or structures.
#pragma once

#include "tally/places/mesh.cl"

/// For a tally by regions or by structures. Negative where it scores nothing.
INLINE Int spot_of_voxel(const Model* model, const BinsPlan* bins, Int cell, Int region,
                         Mask active) {
  if (is(bins, BY_STRUCTURE)) return load_int(model->plans, bins->structures.cells, cell, active);
  return is(bins, CHOSEN_REGIONS)
             ? load_int(model->plans, bins->regions, region, active && region >= 0)
             : region;
}

/// A bin, or a list of structures. Negative where it scores nothing.
INLINE Int spot_of(const Model* model, const BinsPlan* bins, const Place* place, Vec at,
                   Mask active) {
  if (!is(bins, BY_REGION | BY_STRUCTURE)) return mesh_bin(model, bins, place->cell, at, active);
  return spot_of_voxel(model, bins, cell_number(model, place->cell), place->contents.region,
                       active);
}

/// One of a spot's bins. Only structures overlap, so only they have more.
typedef struct {
  Int bin, rest;
  Mask active;
} SpotBin;

INLINE SpotBin spot_bin(const Model* model, const BinsPlan* bins, Int spot, Mask active) {
  if (is(bins, ON_VOXELS)) return (SpotBin){spot, -1, active};
  active = active && spot >= 0;
  if (!is(bins, BY_STRUCTURE)) return (SpotBin){spot, -1, active};
  const Membership link = load_membership(model->plans, bins->structures.lists, spot, active);
  return (SpotBin){link.structure, link.rest, active};
}

/// Adds whole quanta times a weight.
INLINE void add_at(const Model* model, Scores* scores, const BinsPlan* bins, Int first_bin,
                   Int spot, Int quanta, Int weight, Mask active) {
  SpotBin own = {0, spot, active};
  do {
    own = spot_bin(model, bins, own.rest, own.active);
    add_to_bins(scores, is(bins, IN_LOCAL_MEMORY), first_bin + own.bin, quanta, weight, own.active);
  } while (is(bins, BY_STRUCTURE) && any_lane(own.active && own.rest >= 0));
}

/// Adds quanta that the noise rounds.
INLINE void add_rounded_at(const Model* model, Scores* scores, const BinsPlan* bins, Int first_bin,
                           Int spot, Float quanta, Uint noise, Mask active) {
  SpotBin own = {0, spot, active};
  do {
    own = spot_bin(model, bins, own.rest, own.active);
    add_rounded(scores, bins, first_bin + own.bin, quanta, noise, own.active);
  } while (is(bins, BY_STRUCTURE) && any_lane(own.active && own.rest >= 0));
}
