// A linac's head: a ray from a Gaussian spot through a point of a patch, kept by what the jaws, the
// leaves and the radial fluence let through at that moment. The jaws are opaque and have no
// thickness. Nothing scatters in the collimators or in the air.
#pragma once

#include "source/energy.cl"
#include "source/ray.cl"

/// The share of its full thickness that a pair of leaves has at x: a rounded end grows as a root.
INLINE Float leaf_thickness(const Spot* spot, LeafPair pair, Float x, Float time) {
  const Float depth = greater(madd(pair.left_moves, time, pair.left) - x,
                              x - madd(pair.right_moves, time, pair.right));
  return root(bounded(depth * spot->per_tip, 0.0f, 1.0f));
}

/// The same for a track. Near its side, a thicker neighbour's tongue adds half of the difference.
INLINE Float layer_thickness(const Model* model, const LinacPlan* linac, const Spot* spot,
                             Int track, Float x, Float y, Float time, Mask active) {
  active = active && track >= 0;
  if (!any_lane(active)) return 0.0f;
  const LeafPair own = load_leaf_pair(model->plans, linac->leaves, track, active);
  Float thickness = leaf_thickness(spot, own, x, time);
  const Mask low = y - own.bottom < linac->tongue;
  const Mask beside = active && (low || own.top - y < linac->tongue);
  if (any_lane(beside)) {
    const LeafPair other =
        load_leaf_pair(model->plans, linac->leaves, low ? track - 1 : track + 1, beside);
    SET(beside, thickness,
        greater(thickness, 0.5f * (thickness + leaf_thickness(spot, other, x, time))));
  }
  return active ? thickness : (Float)0.0f;
}

/// For a ray through this point of the isocentre's plane.
INLINE Mask passes_wedge(const Model* model, const LinacSegment* segment, Float x, Float y,
                         Float energy, Random* random, Mask active) {
  const Mask wedged = active && segment->wedge != 0;
  if (!any_lane(wedged)) return active;
  const Float place =
      bounded(madd(madd(x, segment->wedge_x, y * segment->wedge_y), 1 / RADIAL_STEP, RADIAL_NODES),
              0.0f, 2 * RADIAL_NODES - 1.001f);
  const Float thickness = interpolate(model->plans, 0, segment->wedge + to_int(place),
                                      place - to_float(to_int(place)), wedged);
  const Float paths = thickness * by_energy(model, segment->wedge_attenuation, energy, wedged);
  return (free_paths(random, wedged) > paths || !wedged) && active;
}

INLINE Mask passes_jaws(const LinacSegment* jaws, Float x, Float y, Float time) {
  return x > madd(jaws->left_moves, time, jaws->left) &&
         x < madd(jaws->right_moves, time, jaws->right) &&
         y > madd(jaws->bottom_moves, time, jaws->bottom) &&
         y < madd(jaws->top_moves, time, jaws->top);
}

INLINE Angle angle_at(Float first, Float change, Float time) {
  const Float turns = madd(change, time, first);
  return angle_of_turns(turns - to_float(nearest_whole(turns)));
}

/// Turns the pair of components (a, b) from a towards b.
INLINE void turn_pair(Float* a, Float* b, Angle angle) {
  const Float turned = madd(*a, angle.cosine, -*b * angle.sine);
  *b = madd(*a, angle.sine, *b * angle.cosine);
  *a = turned;
}

/// From the collimator's axes to the patient's, by IEC 61217.
INLINE Vec in_patient(const LinacSegment* segment, Vec v, Angle collimator, Angle gantry,
                      Angle couch) {
  turn_pair(&v.x, &v.y, collimator);
  turn_pair(&v.z, &v.x, gantry);
  turn_pair(&v.x, &v.y, couch);
  const Float(*axes)[3] = segment->couch_axes;
  return (Vec){inner(v, (Vec){axes[0][0], axes[1][0], axes[2][0]}),
               inner(v, (Vec){axes[0][1], axes[1][1], axes[2][1]}),
               inner(v, (Vec){axes[0][2], axes[1][2], axes[2][2]})};
}

/// A history that the head stops has no energy.
INLINE Emission emit_linac(const Model* model, const LinacPlan* linac, Random* random,
                           Mask active) {
  const Patch patch =
      load_patch(model->plans, linac->patches,
                 sample_alias(model->plans, linac->alias, linac->count, random, active), active);
  const LinacSegment segment =
      load_linac_segment(model->plans, linac->segments, patch.segment, active);
  const Spot spot = load_spot(model->plans, linac->spots, patch.source, active);
  const Float x = madd(patch.width, uniform(random, active), patch.x);
  const Float y = madd(patch.height, uniform(random, active), patch.y);
  const Float time = madd(patch.duration, uniform(random, active), patch.time);
  const Float off = root(2.0f * free_paths(random, active));
  const Angle azimuth = random_azimuth(random, active);
  const Float sx = spot.sigma_x * off * azimuth.cosine;
  const Float sy = spot.sigma_y * off * azimuth.sine;

  const Float far_x = madd(spot.gain, x, spot.lean * sx);
  const Float far_y = madd(spot.gain, y, spot.lean * sy);
  const Float radius = root(square(far_x) + square(far_y));
  const Float place = lesser(radius * (1 / RADIAL_STEP), RADIAL_NODES - 1.001f);
  const Int node = 2 * RADIAL_NODES * patch.source + to_int(place);
  const Float fraction = place - to_float(to_int(place));
  Float leaves = 0.0f;
#pragma unroll
  for (int layer = 0; layer < 2; ++layer)
    leaves += layer_thickness(model, linac, &spot, patch.tracks[layer], x, y, time, active);
  const Float fluence = interpolate(model->plans, linac->radial, node, fraction, active) *
                        exponential(spot.log_transmission * leaves);
  const Float chance = uniform(random, active);
  active = active && chance * patch.bound < fluence &&
           passes_jaws(&segment, madd(spot.x_gain, x, spot.x_lean * sx),
                       madd(spot.y_gain, y, spot.y_lean * sy), time);

  const Radiation on_axis =
      sample_pieces(model, spot.pieces, spot.alias, spot.count, random, active);
  const Float energy = on_axis.energy * interpolate(model->plans, linac->radial,
                                                    node + RADIAL_NODES, fraction, active);
  active = passes_wedge(model, &segment, far_x, far_y, energy, random, active);
  const Vec start = {x * linac->shrinking, y * linac->shrinking, (Float)linac->height};
  const Vec aim = {start.x - sx, start.y - sy, -spot.to_leaves};
  const Angle collimator = angle_at(segment.collimator, segment.collimator_turns, time);
  const Angle gantry = angle_at(segment.gantry, segment.gantry_turns, time);
  const Angle couch = angle_at(segment.couch, segment.couch_turns, time);
  const Vec center = {segment.center_x, segment.center_y, segment.center_z};
  const Ray ray = {moved(center, in_patient(&segment, start, collimator, gantry, couch), 1.0f),
                   direction_of(in_patient(&segment, aim, collimator, gantry, couch), aim), 0.0f};
  return (Emission){ray, {active ? energy : (Float)0.0f, on_axis.kind}, 1.0f};
}
