// What a problem uses. Code behind a feature costs nothing where the feature is absent.
#pragma once

// clang-format off
/// These add fields to a particle, or much code, so every program is compiled for them or without them.
#define FIELD_FEATURES(X) \
  X(weights) \
  X(tags) \
  X(fine_positions) /* a float is too coarse for the shortest steps or the thinnest voxels */ \
  X(scanner)        /* a detector that turns, curves, or has a response or a choice of classes */

/// A GPU's programs are compiled for these too. A CPU's look them up.
#define OTHER_FEATURES(X) \
  X(uneven_grid) \
  X(many_media) \
  X(wide_voxels)    /* two bytes each */ \
  X(many_zones) \
  X(mixed_zones)    /* some zone holds more than one medium */ \
  X(one_insert)     /* the zones differ only within a small sphere */ \
  X(surround) \
  X(periodic) \
  X(many_sources) \
  X(beamlets)       /* the sources take their turns */ \
  X(spectrum) \
  X(round_field) \
  X(wide_field) \
  X(isotropic) \
  X(volume) \
  X(linac) \
  X(phase_space) \
  X(bowtie) \
  X(focal_spot) \
  X(rotation) \
  X(gantry)         /* a rotation with a feed, or with a table of its stops */ \
  X(entry)          /* particles may start outside the grid */ \
  X(charged_source) \
  X(edges) \
  X(doppler) \
  X(bound) \
  X(rayleigh) \
  X(fluorescence) \
  X(pair) \
  X(electrons) \
  X(secondaries)    /* any of those three, or forced detection */ \
  X(run_out)        /* electrons under the threshold go on while they can leave a voxel */ \
  X(impact_x_rays) \
  X(voxel_tally) \
  X(deposit_tallies) \
  X(more_deposit_tallies) \
  X(structure_tallies) \
  X(chosen_regions) \
  X(converted_dose) /* some dose is to another medium than the voxel's */ \
  X(cut_voxels)     /* some mesh of deposits has edges within voxels */ \
  X(round_meshes) \
  X(particle_filters) /* some deposits or detectors are of one kind of particle */ \
  X(charged_fluence) \
  X(track_tallies) \
  X(point_tallies) \
  X(voxel_kerma)    /* the only one of those is local kerma in the voxels */ \
  X(roulette) \
  X(electron_roulette) \
  X(detectors) \
  X(more_detectors) \
  X(inner_detectors) /* some detector's plane cuts the world */ \
  X(forced_detection) \
  X(always)
// clang-format on

#define FEATURE_SWITCH(name) unsigned char name;
typedef struct {
  FIELD_FEATURES(FEATURE_SWITCH)
  OTHER_FEATURES(FEATURE_SWITCH)
} Features;
