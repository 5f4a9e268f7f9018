// The photon pass's steps. A schedule calls give_birth, fly, scatter (the frequent interactions)
// and collide (the rare ones); the last two act on the lanes whose event is one of theirs.
#pragma once

#include "physics/annihilation.cl"
#include "physics/compton.cl"
#include "physics/pair.cl"
#include "physics/photoelectric.cl"
#include "physics/rayleigh.cl"
#include "physics/relaxation.cl"
#include "steps/photon/birth.cl"
#include "steps/photon/flight.cl"
#include "steps/rays/forced_detection.cl"

#define PASS_KERNEL(name) photon_##name

ROUTINE void scatter(Context* context, Particle* photon) {
  const Model* model = &context->model;
  Mask compton = photon->event == EVENT_COMPTON;
  Mask rayleigh = photon->event == EVENT_RAYLEIGH;
  if (!any_lane(compton || rayleigh)) return;
  const PaletteEntry medium = contents_of(model, photon->medium, compton || rayleigh);
  const Emitted incoming = {photon->energy, photon->direction};
  Random* random = &photon->random;

  const Mask active = force_detection(context, photon, medium.material, compton || rayleigh);
  compton = compton && active;
  rayleigh = rayleigh && active;
  Scattering outcome = {0};
  if (any_lane(compton)) {
    outcome = scatter_compton(model, medium.material, incoming.energy, random, compton);
  }
  if (any_lane(rayleigh)) {
    set_scattering(rayleigh, &outcome,
                   scatter_rayleigh(model, medium.material, incoming.energy, random, rayleigh));
  }
  SET(active, photon->event, (Int)EVENT_FLIGHT);
  const Mask happened = outcome.happened;
  if (!any_lane(happened)) return;

  const Emitted scattered = {outcome.energy, deflected(incoming.direction, outcome.versine,
                                                       random_azimuth(random, happened))};
  const Int whole = split_off(model, photon, happened);
  const Mask spent = happened && scattered.energy < model->setup->photons.cutoff;
  const Int kept = spent ? (Int)0 : quanta_of(model, scattered.energy);
  const Int given = quanta_of(model, incoming.energy) - kept;
  if (any_lane(happened && compton)) {
    Int budget = quanta_of(model, incoming.energy) - quanta_of(model, scattered.energy);
    const Int remains = given - budget;  // of a photon under the cut-off
    if (has(model, electrons)) {
      const Emitted electron = {incoming.energy - scattered.energy,
                                compton_recoil(incoming, scattered)};
      emit_electron(context, photon, electron, &budget, happened && compton);
    }
    deposit(context, photon, budget + remains, 0.0f, happened);
  }

  const Mask turns = rejoin(context, photon, whole, given, happened);
  SET(turns, photon->energy, scattered.energy);
  set_vec(turns, &photon->direction, scattered.direction);
  if (scores_beyond(model)) SET(turns, photon->label, label_after(photon->label, compton));
  const Mask survived = photon_survives(context, photon, random, turns && compton && !spent);
  SET(turns && compton && !survived, photon->event, (Int)EVENT_BIRTH);
}

/// Returns the atom's fluorescence. `carried` is what the electron takes away.
INLINE TwoEmitted absorb(Context* context, Particle* photon, Int material, Int* budget,
                         Float* carried, Mask active) {
  const Model* model = &context->model;
  Random* random = &photon->random;
  TwoEmitted photons = {0};
  Float kinetic = photon->energy;
  if (has(model, fluorescence)) {
    const Vacancy vacancy = ionised_shell(model, material, photon->energy, random, active);
    const Fluorescence lines = relax(model, vacancy.fillings, random, active);
    kinetic -= vacancy.binding;
    if (any_lane(lines.first > 0.0f)) {
      photons.first = (Emitted){lines.first, isotropic_direction(random, lines.first > 0.0f)};
      photons.second = (Emitted){lines.second, isotropic_direction(random, lines.second > 0.0f)};
    }
  }
  const Mask followed = active && kinetic >= model->setup->charged.threshold;
  if (has(model, electrons) && any_lane(followed)) {
    const Float versine = sauter_versine(kinetic, random, followed);
    const Vec direction = deflected(photon->direction, versine, random_azimuth(random, followed));
    emit_electron(context, photon, (Emitted){kinetic, direction}, budget, followed);
    SET(followed, *carried, kinetic);
  }
  return photons;
}

INLINE void emit_pair(Context* context, Particle* photon, Int material, Int* budget, Mask active) {
  const TwoEmitted pair =
      produce_pair(&context->model, material, (Emitted){photon->energy, photon->direction},
                   &photon->random, active);
  emit_charged(context, photon, pair.second, KIND_POSITRON, 0.0f, budget, active);
  emit_electron(context, photon, pair.first, budget, active);
}

/// The rest of the way of a photon that has left the world.
INLINE void fly_on(Context* context, Particle* photon) {
  const Mask escaped = photon->event == EVENT_ESCAPE;
  if (!scores_beyond(&context->model) || !any_lane(escaped)) return;
  Segment rest = segment_of(&context->model, photon);
  rest.to = moved(rest.from, rest.direction, FAR_AWAY);
  score(&context->model, &context->scores, BEYOND_WORLD, &rest, escaped);
  SET(escaped, photon->event, (Int)EVENT_BIRTH);
}

ROUTINE void collide(Context* context, Particle* photon) {
  const Model* model = &context->model;
  fly_on(context, photon);
  const Mask absorption = photon->event == EVENT_ABSORPTION;
  const Mask pair = has(model, pair) ? photon->event == EVENT_PAIR : NO_LANES;
  const Mask active = absorption || pair;
  if (!any_lane(active)) return;
  const PaletteEntry medium = contents_of(model, photon->medium, active);
  const Int whole = split_off(model, photon, active);
  Int budget = quanta_of(model, photon->energy);
  Float carried = 0.0f;
  const Mask ionises = absorption && photon->energy >= model->setup->photons.cutoff;
  if ((has(model, fluorescence) || has(model, electrons)) && any_lane(ionises)) {
    const TwoEmitted lines = absorb(context, photon, medium.material, &budget, &carried, ionises);
    if (has(model, fluorescence)) emit_two_photons(context, photon, lines, &budget, ionises);
  }
  if (any_lane(pair)) {
    if (has(model, electrons)) {
      emit_pair(context, photon, medium.material, &budget, pair);
    } else {
      emit_two_photons(context, photon, annihilate_at_rest(&photon->random, pair), &budget, pair);
    }
  }
  deposit(context, photon, budget, carried, active);
  const Mask ends = rejoin(context, photon, whole, quanta_of(model, photon->energy), active);
  SET(active, photon->event, ends ? (Int)EVENT_BIRTH : (Int)EVENT_FLIGHT);
}
