// Turns a source's ray by the angle of a view, or by any angle of its arc, and feeds it along.
#pragma once

#include "source/ray.cl"

/// Moves a point and a direction by so many turns of the gantry.
INLINE void turn_by(const Model* model, const RotationPlan* rotation, Float turns, Vec* at,
                    Vec* direction) {
  const Angle angle = angle_of_turns(turns - to_float(nearest_whole(turns)));
  const Vec axis = vec_of(rotation->axis);
  const Vec center = vec_of(rotation->center);
  *at = moved(center, rotated(difference(*at, center), axis, angle), 1.0f);
  if (some(model, sources, GANTRY)) *at = moved(*at, axis, turns * rotation->feed);
  *direction = rotated(*direction, axis, angle);
}

typedef struct {
  Float turns;
  Int view;  // 0 under a continuous rotation
} Pose;

INLINE Pose sample_pose(const Model* model, const RotationPlan* rotation, Random* random,
                        Mask active) {
  const bool has_views = rotation->views > 0;
  if (some(model, sources, GANTRY) && rotation->stop_count > 0) {
    const Int number =
        sample_alias(model->plans, rotation->alias, rotation->stop_count, random, active);
    const GantryStop stop = load_gantry_stop(model->plans, rotation->stops, number, active);
    return (Pose){madd(stop.width, uniform(random, active), stop.turn),
                  has_views ? number : (Int)0};
  }
  const Int view = has_views ? uniform_below(random, rotation->views, active) : 0;
  const Float share = has_views ? to_float(view) : uniform(random, active);
  return (Pose){madd(share, rotation->turns, rotation->first_turn), view};
}
