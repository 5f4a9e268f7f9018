// Forced detection. Each attempt to scatter sends a few rays to the detector, which score what the
// photon would be expected to. They draw from a stream of their own, so no history changes.
//
// A Compton ray is aimed at a random point of the detector, and weighted by the chance of that
// direction. A Rayleigh ray goes its natural way, which is mostly there already; so does any ray
// from so near the detector that its weight would have no bound.
#pragma once

#include "geometry/zones.cl"
#include "physics/compton.cl"
#include "physics/rayleigh.cl"
#include "steps/context.cl"
#include "tally/detector.cl"

INLINE Int label_after(Int label, Mask compton) {
  return label != UNSCATTERED ? (Int)OTHER_SCATTER : compton ? (Int)ONE_COMPTON : (Int)ONE_RAYLEIGH;
}

#if HAS_scanner
#ifndef COMPTON_RAYS
#define COMPTON_RAYS 4
#define RAYLEIGH_RAYS 4
#endif

/// An estimate of the share that flies so far: exact in a zone of one medium, and by ratio tracking
/// in others. Faint rays play roulette.
INLINE Float transmission(const Model* model, Vec at, Emitted ray, Float left, Random* random,
                          Mask active) {
  const float faint = 0.25f;
  Float share = active ? (Float)1.0f : (Float)0.0f;
  while (any_lane(active)) {
    const Zone zone = zone_for(model, at, flies_freely(model, at, ray.direction), active);
    const Mask mixed = has(model, mixed_zones) ? zone.medium < 0 : NO_LANES;
    const Float majorant_path =
        load_float(model->tables, model->setup->geometry.free_paths,
                   zone.free_paths + photon_place(model, ray.energy).bin, active);
    const Float flight = majorant_path * free_paths(random, active && mixed);
    const Float limit = mixed ? lesser(flight, left) : left;
    const Reach reach = reach_in(zone_box(zone), at, ray.direction, limit);
    set_vec(active, &at,
            arrival(zone_box(zone), moved(at, ray.direction, reach.distance), ray.direction,
                    reach.axis));
    const Mask collides = active && mixed && reach.axis == NO_AXIS && limit < left;
    const Mask looks = collides || (active && !mixed);
    const PaletteEntry medium = contents_of(model, medium_in_zone(model, zone, at, looks), looks);
    const Float mu =
        medium.density * look_up_rates(model, model->plans, model->setup->tallies.attenuation,
                                       medium.material, ray.energy, has(model, edges), looks)
                             .total;
    SET(looks, share,
        share * (mixed ? greater(madd(-mu, majorant_path, 1.0f), 0.0f)
                       : surviving(mu * reach.distance)));
    left -= reach.distance;
    active = active && (collides || reach.axis != NO_AXIS) && holds(world_box(model), at);
    const Mask plays = active && share < faint;
    const Mask wins = uniform(random, plays) * faint < share;
    SET(plays, share, wins ? (Float)faint : (Float)0.0f);
    active = active && share > 0.0f;
  }
  return share;
}

INLINE void force_to_detector(Context* context, Plan plan, const Particle* photon, Int material,
                              Mask compton, Mask rayleigh) {
  const Model* model = &context->model;
  const Face face = &plan->detector;
  const Int view = view_of(face, photon);
  Vec seen_from = photon->position;
  Vec unused = photon->direction;
  follow_view(model, face, view, -1.0f, &seen_from, &unused, compton || rayleigh);
  const Mask aimed = compton && inner(difference(vec_of(face->center), seen_from),
                                      vec_of(face->normal)) > face->too_near;
  const Float per_steradian =
      by_energy(model, model->setup->tallies.klein_nishina, photon->energy, aimed) *
      (face->pitch_u * face->pitch_v * face->pixels_u * face->pixels_v);
  Particle ray = *photon;
  ray.label = label_after(photon->label, compton);
  ray.random = start_stream(photon->random.value, photon->random.carry, STREAM_OF_FORCED_RAYS,
                            model->setup->seed_low, model->setup->seed_high);
  Random* random = &ray.random;
#pragma unroll 1
  for (int number = 0; number < max(COMPTON_RAYS, RAYLEIGH_RAYS); ++number) {
    const Mask bounces = number < COMPTON_RAYS ? compton : NO_LANES;
    const Mask deflects = number < RAYLEIGH_RAYS ? rayleigh : NO_LANES;
    const Mask natural = (bounces && !aimed) || deflects;
    const Float u = 0.5f * face->pixels_u * uniform_signed(random, bounces);
    Vec target = point_of_face(face, u, 0.5f * face->pixels_v * uniform_signed(random, bounces)).at;
    ray.direction = direction_of(difference(target, seen_from), unused);
    follow_view(model, face, view, 1.0f, &target, &ray.direction, bounces);
    const Vec change = difference(ray.direction, photon->direction);
    Float t = bounded(0.5f * inner(change, change), 1e-9f, 2.0f);
    if (any_lane(bounces && !aimed))
      SET(!aimed, t, klein_nishina_versine(model, photon->energy, random, bounces && !aimed));
    Scattering outcome = compton_at(model, material, photon->energy, t, random, bounces);
    if (any_lane(deflects))
      set_scattering(deflects, &outcome,
                     scatter_rayleigh(model, material, photon->energy, random, deflects));
    if (any_lane(natural))
      set_vec(natural, &ray.direction,
              deflected(photon->direction, outcome.versine, random_azimuth(random, natural)));
    ray.energy = outcome.energy;

    Vec seen = ray.direction;
    follow_view(model, face, view, -1.0f, &target, &seen, bounces || deflects);
    const FaceHit hit = meet_face(model, face, seen_from, seen,
                                  outcome.happened && ray.energy >= model->setup->photons.cutoff);
    const Mask reaches = hit.hits && hit.distance >= 0.0f;
    if (!any_lane(reaches)) continue;
    Float share = compton ? (Float)(1.0f / COMPTON_RAYS) : (Float)(1.0f / RAYLEIGH_RAYS);
    SET(aimed, share,
        share * per_steradian * klein_nishina(photon->energy, t) *
            quotient(inner(seen, hit.point.normal), square(hit.distance)));
    share *= transmission(model, photon->position, (Emitted){ray.energy, ray.direction},
                          hit.distance, random, reaches);
    register_photon(model, &context->scores, plan, &ray, seen, hit, share, reaches && share > 0.0f);
  }
}
#endif

/// Before the photon itself scatters.
INLINE void force_detection(Context* context, const Particle* photon, Int material, Mask compton,
                            Mask rayleigh) {
#if HAS_scanner
  const Model* model = &context->model;
  if (!has(model, forced_detection)) return;
  for (int number = model->setup->tallies.first_detector; number < model->setup->tallies.count;
       ++number) {
    const Plan plan = tally_plan(model, number);
    if (plan->detector.forced)
      force_to_detector(context, plan, photon, material, compton, rayleigh);
  }
#endif
}
