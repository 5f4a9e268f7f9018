// Splitting along the line. Only a light part of a photon takes part in an interaction, and such
// interactions are as many times more frequent. Each leaves the part's electrons and deposit. The
// photon itself is scattered or absorbed with the part's share as its chance, and else flies on.
//
// So one flight, and one scattered photon, serve many electrons, each at a place of its own and in
// that place's material. Where electrons play roulette, the part is heavier instead.
#pragma once

#include "steps/roulette.cl"

/// The most by which interactions are more frequent, as a factor on the free path. A photon under
/// the roulette's energy gives little to each electron, and is split the less, the softer it is.
INLINE Float shortening(const Model* model, const Particle* photon) {
  const RouletteSetup* plan = &model->setup->roulette;
  if (!HAS_weights || !has(model, splitting)) return 1.0f;

  return greater(madd(-photon->energy, plan->share_slope, 1.0f), plan->least_share);
}

#if HAS_weights
INLINE Int weight_of_part(const Model* model, const Particle* photon, Mask active) {
  const Int whole = photon->weight;
  Int part = to_int(to_float(whole) * shortening(model, photon)) + 1;
  if (has(model, electron_roulette))
    part = max(part, mapped_weight(model, photon->position, active));
  return photon->energy < model->setup->photons.cutoff ? whole : min(part, whole);
}
#endif

/// By how much they are, where the photon stands.
INLINE Float enhanced(const Model* model, const Particle* photon, Float rate, Mask active) {
#if HAS_weights
  if (has(model, splitting))
    return moderate_quotient(rate * to_float(photon->weight),
                             to_float(weight_of_part(model, photon, active)));
#endif
  return rate;
}

/// Leaves the photon the weight of its part, and returns the whole.
INLINE Int split_off(const Model* model, Particle* photon, Mask active) {
  const Int whole = weight_of(photon);
#if HAS_weights
  if (has(model, splitting)) SET(active, photon->weight, weight_of_part(model, photon, active));
#endif
  return whole;
}

/// Makes the photon whole again, after its part has given away these quanta. Returns the lanes in
/// which the same happens to the photon itself.
INLINE Mask rejoin(Context* context, Particle* photon, Int whole, Int quanta, Mask active) {
#if HAS_weights
  if (!has(&context->model, splitting)) return active;
  const Int part = photon->weight;
  const Mask itself = uniform(&photon->random, active) * to_float(whole) < to_float(part) && active;
  add_privately(&context->scores, TOTAL_GAINED, quanta, part, active && !itself);
  add_privately(&context->scores, TOTAL_LOST, quanta, whole - part, itself);
  photon->weight = whole;
  return itself;
#else
  return active;
#endif
}
