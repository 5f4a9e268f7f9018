// A particle that another program recorded, turned from the file's axes into the deck's.
#pragma once

#include "shared/work.h"
#include "source/ray.cl"

INLINE Int place_in_window(Window window, Uint history) {
  const Uint ahead =
      window.step == 0 ? history : multiply_wide(history, window.step, window.phase).high;
  return int_of_bits(window.first + ahead);
}

INLINE Vec in_frame(const BeamPlan* frame, Float x, Float y, Float z) {
  return moved(moved(scaled(vec_of(frame->span_u), x), vec_of(frame->span_v), y),
               vec_of(frame->aim), z);
}

INLINE Emission emit_phase_space(const Model* model, const BeamPlan* frame, Int place,
                                 Mask active) {
  const Recorded own = load_recorded(model->window, 0, place, active);
  const Ray ray = {moved(vec_of(frame->origin), in_frame(frame, own.x, own.y, own.z), 1.0f),
                   in_frame(frame, own.u, own.v, own.w), 0.0f};
  Int kind = KIND_PHOTON;
  SET(own.energy < 0.0f, kind, (Int)KIND_ELECTRON);
  SET(own.weight < 0.0f, kind, (Int)KIND_POSITRON);
  return (Emission){ray, {fabs(own.energy), kind}, fabs(own.weight)};
}
