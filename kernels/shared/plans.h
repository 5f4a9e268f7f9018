// The sources and the tallies as the kernels see them. Their tables lie in the run's own buffer.
#pragma once

#include "shared/point.h"
#include "shared/records.h"

/// The grid of a source's or a tally's own functions of the energy.
enum { CURVE_GRID_BITS = 7, CURVE_FIRST_OCTAVE = -10 };

// ---- Sources ----

enum { KIND_ELECTRON, KIND_POSITRON, KIND_PHOTON };

/// A particle's weight is a whole number, so that the balance stays exact.
enum { WEIGHT_BITS = 8, UNIT_WEIGHT = 1 << WEIGHT_BITS };

/// A source's traits. One without any of the first five is a beam.
enum {
  WIDE_FIELD = 1 << 2,
  ISOTROPIC = 1 << 3,
  VOLUME = 1 << 4,
  LINAC = 1 << 5,
  PHASE_SPACE = 1 << 6,
  ROUND_FIELD = 1 << 7,
  SPECTRUM = 1 << 8,  // and not one line
  BOWTIE = 1 << 9,
  FOCAL_SPOT = 1 << 10,
  ROTATES = 1 << 11,
  GANTRY = 1 << 12,  // with a feed, or with a table of its stops
  STARTS_OUTSIDE = 1 << 13,
  EMITS_CHARGED = 1 << 14
};

/// A beam's particle starts at origin + a span_u + b span_v and moves along
/// aim + a aim_u + b aim_v, a vector of length 1 or more. The source itself lies `behind` such
/// vectors back: a far one starts its particles near the grid, where floats are precise.
typedef struct {
  Point origin, span_u, span_v, aim, aim_u, aim_v;
  float behind;
} BeamPlan;

typedef struct {
  Table runs, alias;
  int count;
  Table x, y, z;               // the voxels' edges
  int rows;                    // along y
  Table solids, solids_alias;  // EmittingSolid, where the geometry has solids
  int solid_count;
} VolumePlan;

typedef struct {
  Point axis, center;
  float first_turn, turns;  // turns: from one view to the next, or in all
  int views;
  float feed;          // cm a turn, along the axis
  Table stops, alias;  // in place of the even turns, where there are some
  int stop_count;
} RotationPlan;

enum { BOWTIE_STEPS = 256 };

typedef struct {
  Point across, along;  // unit: the fan angle's tangent is the ratio of a direction's parts
  Table paths;          // cm, at tangent x scale + offset. 0 without a bowtie
  Table attenuation;
  float scale, offset;
} BowtiePlan;

typedef struct {
  float line;
  Table pieces, alias;
  int count;
  int kind;  // of the one line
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
  float tongue;
} LinacPlan;

typedef struct {
  int traits;
  union {
    BeamPlan beam;
    LinacPlan linac;
    VolumePlan volume;
  };
  BowtiePlan bowtie;
  Point spot_u, spot_v;  // half the focal spot's sides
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
  Table dwells;      // a BodyRecord for each value of a tag's highest bits
  int dwell_shift;
} SourceSetup;

// ---- The magnetic field ----

typedef struct {
  Point along;
  float per_momentum;  // the path for each radian of turning, in cm for each MeV/c
  float sagitta;       // eight times the most by which a straight side may leave the helix
  float widest_turn;   // in radians
  int skips_turns;
} FieldPlan;

// ---- Roulette ----

/// No particle is played up to more than this.
enum { HEAVIEST_WEIGHT = 16 * UNIT_WEIGHT };

typedef struct {
  float scale, offset;
  int cells;
} EvenAxis;

typedef struct {
  float photon_weight;  // over a scattered photon's energy, the weight that it plays for
  float least_share;    // of a photon's weight, that splitting gives an interaction
  float share_slope;    // the share is 1 for no energy, and falls to the least by so much a MeV

  EvenAxis x, y, z;
  Table weights;  // int: the weight that an electron from each of these cells plays for; or a
                  // WindowPlan
} RouletteSetup;

/// Under weight windows a weight has more bits. A score then drops some, at random.
enum { WINDOW_WEIGHT_BITS = 28, DROPPED_BITS = 12, WINDOW_GRID_BITS = 3 };

/// The roulette's axes and the energy each give a part of the number of a WeightWindow.
typedef struct {
  Table x, y, z, energy;  // int
  Table windows;
} WindowPlan;

// ---- Tallies ----

/// A tally's traits.
enum {
  IN_LOCAL_MEMORY = 1 << 2,  // its first bin counts in the group's histogram, and not in the batch
  BY_ENERGY = 1 << 3,
  BY_KIND = 1 << 4,      // it takes other kinds of particle than its estimator's usual ones
  ON_VOXELS = 1 << 5,    // a mesh whose bins are just the voxels
  CUTS_VOXELS = 1 << 6,  // a mesh with edges within voxels
  ROUND_MESH = 1 << 7,
  BY_REGION = 1 << 8,
  CHOSEN_REGIONS = 1 << 9,
  BY_STRUCTURE = 1 << 10,
  CONVERTED = 1 << 11,    // a dose to another medium than the voxel's
  LOCAL_KERMA = 1 << 12,  // a track's worth depends on the medium
  FACTORED = 1 << 13,     // it depends on the energy alone
  INNER_FACE = 1 << 14,   // a detector whose plane cuts the world
  FORCED = 1 << 15
};

/// Each filter adds its index times its stride to the first bin.
typedef struct {
  int first_bin;

  Table energy_edges;
  int energy_bins, energy_stride;
  int tag_shift, tag_mask, tag_stride;
  int history_stride;
  int kinds;  // a bit for each kind of particle that scores
} FilterPlan;

typedef struct {
  Table spans;  // a MeshSpan for each cell of the grid
  Table edges;
  int bins;
} MeshAxis;

/// A round mesh's x is the radius squared, its y the azimuth, and its z the polar angle or the
/// height. Angles are as `angle_rank` has them.

typedef struct {
  MeshAxis x, y, z;
  int most_cuts;  // of the mesh's edges within one voxel
  int spherical;
  Point center, u, v, w;  // of a round mesh, whose azimuth starts at u and whose axis is w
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

typedef struct {
  TrackAxis x, y, z;
  float quanta_per_unit;

  Table factors;  // PhotonRates, whose total is what a unit of fluence scores
} TrackPlan;

/// Day and Dance's grid, whose strips run along v.
typedef struct {
  Table strips, gaps;  // the attenuation of each; 0 without a grid
  float height, strip, gap;
  float per_focus;  // 0 for parallel strips
} GridPlan;

/// A point's pixel is its offset from the centre times to_u and to_v.
typedef struct {
  Point center, normal, to_u, to_v;
  int pixels_u, pixels_v;

  int plane;         // of a phase space, from 1; 0 for a detector
  int first_record;  // the bin of the batch at which their Crossings start
                     // The rest counts only under the feature `scanner`.
  float pitch_u, pitch_v;
  int first_class, classes;
  Table views;  // a GantryStop for each, if it follows the source
  int view_shift, view_mask;
  RotationPlan rotation;
  float radius;    // of a cylinder about v; 0 for a plane
  Table tangents;  // of the angles of the columns' edges
  Table absorber;  // its attenuation times its thickness
  Table response;
  GridPlan grid;
  // Under forced detection:
  float too_near;       // to its centre's plane, for a ray to be aimed at a point of it
  Table attenuation;    // PhotonRates, whose total is of events and not of attempts
  Table klein_nishina;  // by the energy: 1 over its integral over all directions
  Table water;          // its mass attenuation
} DetectorPlan;

/// A particle at the plane of a phase space, along its u and v.
typedef struct {
  float x, y, u, v, energy;
  int weight;
  int kind;  // plus 4 times the plane's number
  unsigned history;
} Crossing;

/// Work pauses once so many wait for the host.
enum { ROOM_FOR_CROSSINGS = 1 << 20 };

/// One divergent beam's unscattered photons, for steps/rays/trace.cl. All is as at angle 0.
typedef struct {
  DetectorPlan detector;
  SourcePlan source;
  Point position, to_field, per_u, per_v;  // the field's sides, over their squares
  Table lines;  // float: each one's energy, worth, and attenuation in the bowtie and each material
  int line_count, materials;
  int samples;  // along each side of a pixel
  int first_view, pixels;
  int through_phantom;  // else through the surround's medium alone
  int surround_material;
  float surround_density;
} TracePlan;

typedef struct {
  Table cells;  // int: each one's row of `lists`
  Table lists;  // Membership
} StructurePlan;

/// Ratios of stopping powers have a row for each material, with 4 steps to an octave from 2^-10
/// MeV.
enum { RATIO_GRID_BITS = 2, RATIO_FIRST_OCTAVE = -10, RATIO_NODES = 16 << RATIO_GRID_BITS };

/// Where a tally's bins lie.
typedef struct {
  int traits;
  FilterPlan filters;
  int first_hidden;  // media from this one on score nothing
  Table regions;     // int: each region's place, where only some are chosen
  MeshPlan mesh;
  StructurePlan structures;
  Table stopping_ratios;  // float: the medium's over the voxel's
} BinsPlan;

typedef struct {
  BinsPlan bins;
  TrackPlan track;
  DetectorPlan detector;
  int quanta_per_photon;  // that it counts; 0 where it scores energy
} TallyPlan;

/// A history's slot has a sum for each region, and for each source or view that it may be of.
typedef struct {
  int first_slot, places, regions;
  int first_bin, bins;
  Table edges;     // in quanta
  float variance;  // of a pulse, for each of its quanta
} PulsePlan;

/// The first bins of the batch and of each group's histogram.
enum { TOTAL_SOURCE, TOTAL_DEPOSITED, TOTAL_SURROUND, TOTAL_MISSED, TOTAL_ESCAPED, TOTALS = 10 };
/// These follow under roulette, in a magnetic field, and under weight windows, as far as needed.
/// The last two hold what rounding has taken from the energy that came, and from that which went.
enum { TOTAL_GAINED = TOTALS, TOTAL_LOST, TOTAL_TRAPPED, TOTAL_DROPPED_IN, TOTAL_DROPPED_OUT };

typedef struct {
  float quanta_per_mev, mev_per_quantum;
  int voxel_tally;  // the first bin of a large mesh of deposits on the geometry's grid
  Table plans;      // by the estimator: deposits, tracks, points, crossings, stretches
  int first_track, first_points, first_crossing, first_stretch, count;
  BinsPlan first_deposit;  // which a GPU reads faster from here
  float point_spacing;
  int history_mask;
  int forced;  // the number of the plan whose detection is forced
  int local_bins;
  Table local_targets;  // the batch's bin for each of those
} TallySetup;
