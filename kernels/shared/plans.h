// The sources and the tallies as the kernels see them. Their tables lie in the run's own buffer.
#pragma once

#include "shared/point.h"
#include "shared/records.h"

// ---- Sources ----

enum { KIND_ELECTRON, KIND_POSITRON, KIND_PHOTON };

/// A particle's weight is a whole number, so that the balance stays exact.
enum { WEIGHT_BITS = 8, UNIT_WEIGHT = 1 << WEIGHT_BITS };

// Each kind of emission has a function emit_NAME in kernels/source/NAME.cl, and a feature NAME.
#define EMISSIONS(X) X(wide_field) X(isotropic) X(volume)
#define EMISSION_NUMBER(name) EMIT_##name,
enum { EMIT_beam, EMISSIONS(EMISSION_NUMBER) EMIT_linac, EMIT_phase_space };

/// A beam's particle starts at origin + a span_u + b span_v and moves along
/// aim + a aim_u + b aim_v, a vector of length 1 or more. The source itself lies `behind` such
/// vectors back: a far one starts its particles near the grid, where floats are precise.
typedef struct {
  Point origin, span_u, span_v, aim, aim_u, aim_v;
  float behind;
  int round;
} BeamPlan;

typedef struct {
  Table runs, alias;
  int count;
} VolumePlan;

typedef struct {
  Point axis, center;
  float first_turn, turns;  // turns: from one view to the next, or in all
  int rotates, views;
} RotationPlan;

typedef struct {
  float line;
  Table pieces, alias;
  int count;  // 0 for a single line
  int kind;   // of that line
} EnergyPlan;

/// Each spot has two rows of so many floats, by the radius: its fluence, and a factor on its
/// energies.
enum { RADIAL_NODES = 128 };
#define RADIAL_STEP 0.25f

typedef struct {
  Table patches, alias, segments, leaves, spots, radial;
  int count;
  float shrinking;  // from the isocentre's plane to that of the leaves
  float height;     // of the leaves above the isocentre
  float log_transmission, per_tip, tongue;
} LinacPlan;

typedef struct {
  int emission;
  LinacPlan linac;
  BeamPlan beam;
  VolumePlan volume;
  RotationPlan rotation;
  EnergyPlan energy;
  float weight;  // rounded at random
  int tag;       // of its first view
} SourcePlan;

typedef struct {
  SourcePlan only;  // the first, which kernels read faster from here
  Table plans, alias;
  int count;
  int tag_per_view;  // 0 unless tags tell the views apart
} SourceSetup;

// ---- Roulette ----

/// No particle is played up to more than this.
enum { HEAVIEST_WEIGHT = 16 * UNIT_WEIGHT };

typedef struct {
  float scale, offset;
  int cells;
} EvenAxis;

typedef struct {
  float photon_weight;  // over a scattered photon's energy, the weight that it plays for
  EvenAxis x, y, z;
  Table weights;  // int: the weight that an electron from each of these cells plays for
} RouletteSetup;

// ---- Tallies ----

/// Each filter adds its index times its stride to the first bin. One without bins is absent.
typedef struct {
  int first_bin;
  int in_local_memory;  // whether first_bin counts in the group's histogram, or in the batch
  Table energy_edges;
  int energy_bins, energy_stride;
  int tag_shift, tag_mask, tag_stride;
} FilterPlan;

typedef struct {
  Table spans;  // a MeshSpan for each cell of the grid
  Table edges;
  int bins;
} MeshAxis;

typedef struct {
  MeshAxis x, y, z;
  int most_cuts;  // of the mesh's edges within one voxel
  int of_voxels;  // its bins are just the voxels
} MeshPlan;

typedef struct {
  Table slices;  // TrackSlice, with one of no width beyond each end
  Table edges;   // the slices' lower edges
  Table spans;   // a MeshSpan of slices for each cell of the grid
} TrackSlices;

typedef struct {
  float low, high;  // nothing scores outside
  float past;       // `high`, or just above it where a photon may fly along the grid's face
  TrackSlices in_one_medium, in_several;
} TrackAxis;

enum { TRACK_FLUENCE, TRACK_LOCAL_KERMA, TRACK_MEDIUM_KERMA };

typedef struct {
  TrackAxis x, y, z;
  int score;
  float quanta_per_unit;

  Table kerma_factors;  // PhotonRates, whose total is E mu_en / rho
} TrackPlan;

/// A point's pixel is its offset from the centre times to_u and to_v.
typedef struct {
  Point center, normal, to_u, to_v;
  int pixels_u, pixels_v;
  int quanta_per_photon;  // 0 where energy is scored
} DetectorPlan;

typedef struct {
  Table cells;  // int: each one's row of `lists`. 0 for a tally of another type
  Table lists;  // Membership
} StructurePlan;

/// Ratios of stopping powers have a row for each material, with 4 steps to an octave from 2^-10
/// MeV.
enum { RATIO_GRID_BITS = 2, RATIO_FIRST_OCTAVE = -10, RATIO_NODES = 16 << RATIO_GRID_BITS };

typedef struct {
  FilterPlan filters;
  int by_region;  // and not by a mesh
  MeshPlan mesh;
  StructurePlan structures;
  Table stopping_ratios;  // float: the medium's over the voxel's. 0 for dose to the voxel's own
  TrackPlan track;
  DetectorPlan detector;
} TallyPlan;

/// The part of it that deposits need.
typedef struct {
  FilterPlan filters;
  int by_region;
  MeshPlan mesh;
  StructurePlan structures;
  Table stopping_ratios;
} DepositPlan;

/// The first bins of the batch and of each group's histogram.
enum { TOTAL_SOURCE, TOTAL_DEPOSITED, TOTAL_SURROUND, TOTAL_MISSED, TOTAL_ESCAPED, TOTALS = 10 };
enum { TOTAL_GAINED = TOTALS, TOTAL_LOST };  // only under roulette

typedef struct {
  float quanta_per_mev, mev_per_quantum;
  int voxel_tally;  // the first bin of a large mesh of deposits on the geometry's grid
  Table plans;      // deposits, then tracks, then those of points on tracks, then detectors
  int first_track, first_points, first_detector, count;
  DepositPlan first_deposit;  // which a GPU reads faster from here
  float point_spacing;
  int thins_out;  // the points serve only maps of local kerma, in which air matters little
  int local_bins;
  Table local_targets;  // the batch's bin for each of those
} TallySetup;
