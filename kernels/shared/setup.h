// A problem as the kernels see it. All tables lie in one buffer; a `Table` is where one starts,
// counted in float4 for records and in single words for arrays of float or int.
#pragma once

typedef int Table;

/// What a problem uses. Code behind a feature costs nothing where it is absent.
enum Feature {
  FEATURE_UNEVEN_GRID = 1 << 0,
  FEATURE_MANY_MEDIA = 1 << 1,
  FEATURE_WIDE_VOXELS = 1 << 2,  // two bytes each
  FEATURE_MANY_ZONES = 1 << 3,
  FEATURE_MIXED_ZONES = 1 << 4,  // some zone holds more than one medium
  FEATURE_SURROUND = 1 << 5,
  FEATURE_PERIODIC = 1 << 6,

  FEATURE_MANY_SOURCES = 1 << 7,
  FEATURE_SPECTRUM = 1 << 8,
  FEATURE_ROUND_FIELD = 1 << 9,
  FEATURE_WIDE_FIELD = 1 << 10,
  FEATURE_ISOTROPIC = 1 << 11,
  FEATURE_VOLUME = 1 << 12,
  FEATURE_ROTATION = 1 << 13,
  FEATURE_ENTRY = 1 << 14,  // particles may start outside the grid
  FEATURE_CHARGED_SOURCE = 1 << 15,

  FEATURE_EDGES = 1 << 16,
  FEATURE_DOPPLER = 1 << 17,
  FEATURE_BOUND = 1 << 18,
  FEATURE_RAYLEIGH = 1 << 19,
  FEATURE_FLUORESCENCE = 1 << 20,
  FEATURE_PAIR = 1 << 21,
  FEATURE_ELECTRONS = 1 << 22,
  FEATURE_RUN_OUT = 1 << 23,  // electrons under the threshold go on while they can leave a voxel

  FEATURE_VOXEL_TALLY = 1 << 24,
  FEATURE_DEPOSIT_TALLIES = 1 << 25,
  FEATURE_TRACK_TALLIES = 1 << 26,
  FEATURE_DETECTORS = 1 << 27,
  FEATURE_CUT_VOXELS = 1 << 28,  // some mesh of deposits has edges within voxels

  FEATURES_WITH_SECONDARIES = FEATURE_FLUORESCENCE | FEATURE_PAIR | FEATURE_ELECTRONS
};

typedef struct {
  float x, y, z;
} Point;

/// An axis of the grid, with a cell more at each end where there is a surround. A cell holds its
/// lower edge and not its upper one.
typedef struct {
  float low, high;
  float scale, offset;  // cell = x * scale + offset on an even axis; scale is 0 on an uneven one
  float last_cell;
  int cells;
  Table edges;   // float: the least coordinate that the look-up puts in each cell
  Table blocks;  // int: each cell's part of an index into zone_of_block
} GridAxis;

typedef struct {
  GridAxis x, y, z;
  Table palette, zones, zone_of_block, free_paths;
  float only_density, only_inverse_density;  // of a grid with one medium
  int only_material, only_region;
} GeometrySetup;

typedef struct {
  float cutoff;
  int first_bin, bins;  // of the photon grid
  int first_klein_nishina_row;
  Table rates, klein_nishina, material_shells, shells, profiles, binding, form_factors;
  Table fluorescent_shells, shell_cross_sections, fillings, pair_screening;
} PhotonSetup;

typedef struct {
  float threshold;  // the least energy of a secondary that is followed
  float cutoff;     // where a particle stops; below the threshold under FEATURE_RUN_OUT
  int first_bin, bins, first_row, rows;
  Table rates, shares, deflections, bremsstrahlung;
} ChargedSetup;

enum { KIND_ELECTRON, KIND_POSITRON, KIND_PHOTON };
enum { EMIT_BEAM, EMIT_WIDE_FIELD, EMIT_ISOTROPIC, EMIT_VOLUME };

/// A beam's particle starts at origin + a span_u + b span_v and moves along
/// aim + a aim_u + b aim_v, a vector of length 1 or more. The source itself lies `behind` such
/// vectors back: a far one starts its particles near the grid, where floats are precise.
typedef struct {
  Point origin, span_u, span_v, aim, aim_u, aim_v;
  float behind;
  int emission, round, kind;
  float energy;  // of a single line
  Table spectrum, spectrum_alias;
  int spectrum_pieces;  // 0 for a single line
  Table runs, run_alias;
  int run_count;
  Point axis, center;
  float first_turn, turns;  // turns: from one view to the next, or in all
  int rotates, views;
} SourcePlan;

typedef struct {
  SourcePlan only;  // the first, which kernels read faster from here
  Table plans, alias;
  int count;
} SourceSetup;

enum { TALLY_MESH, TALLY_REGIONS };
enum { TRACK_FLUENCE, TRACK_LOCAL_KERMA, TRACK_MEDIUM_KERMA };

/// For each cell of the grid, `spans` holds the first and the last bin that it overlaps: -1 is
/// below the mesh and `bins` above it.
typedef struct {
  Table spans, edges;
  int bins;
} MeshAxis;

typedef struct {
  int first_bin;
  int in_local_memory;  // whether first_bin counts in the group's histogram, or in the batch
  int type, places, energy_bins;
  Table energy_edges;
  MeshAxis x, y, z;
  int cuts_voxels;
  Point low, high;  // nothing scores outside
  int track_score;
  float quanta_per_unit;
  Table kerma_factors;               // PhotonRates, whose total is E mu_en / rho
  Point center, normal, to_u, to_v;  // a detector; a point's pixel is its offset times to_u, to_v
  int pixels_u, pixels_v, counts_photons;
} TallyPlan;

/// The first bins of the batch and of each group's histogram.
enum { TOTAL_SOURCE, TOTAL_DEPOSITED, TOTAL_SURROUND, TOTAL_MISSED, TOTAL_ESCAPED, TOTALS = 10 };

typedef struct {
  float quanta_per_mev, mev_per_quantum;
  int voxel_tally;  // the first bin of a large mesh of deposits on the geometry's grid
  Table plans;      // deposits, then tracks, then detectors
  int first_track, first_detector, count;
  int local_bins;
  Table local_targets;  // the batch's bin for each of those
} TallySetup;

typedef struct {
  int features;
  unsigned seed_low, seed_high;
  GeometrySetup geometry;
  PhotonSetup photons;
  ChargedSetup charged;
  SourceSetup sources;
  TallySetup tallies;
} Setup;
