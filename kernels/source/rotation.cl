// Turns a source's ray by the angle of a view, or by any angle of its arc.
#pragma once

#include "source/ray.cl"

/// Returns the view, which is 0 under a continuous rotation.
INLINE Int turn_ray(const RotationPlan* rotation, Ray* ray, Random* random, Mask active) {
  const bool has_views = rotation->views > 0;
  const Int view = has_views ? uniform_below(random, rotation->views, active) : 0;
  const Float share = has_views ? to_float(view) : uniform(random, active);
  const Float turns = madd(share, rotation->turns, rotation->first_turn);
  const Angle angle = angle_of_turns(turns - to_float(nearest_whole(turns)));
  const Vec axis = vec_of(rotation->axis);
  const Vec center = vec_of(rotation->center);
  ray->position = moved(center, rotated(difference(ray->position, center), axis, angle), 1.0f);
  ray->direction = rotated(ray->direction, axis, angle);
  return view;
}
