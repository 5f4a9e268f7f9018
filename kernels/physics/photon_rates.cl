// A material's photon cross sections, linear in energy between the points of the photon grid. A
// bin that holds an absorption edge forks into a row for each side.
//
// The scattering cross sections count attempts, not events. An attempt that its sampler rejects
// is one more null collision, so that no sampler needs a loop, and the host scales the attempts
// so that the events that remain have EPDL97's cross section.
#pragma once

#include "core/model.cl"

INLINE GridPlace photon_place(const Model* model, Float energy) {
  return place_on_grid(energy, PHOTON_GRID_BITS, model->setup->photons.first_bin);
}

/// Running sums, in cm2/g.
typedef struct {
  Float photoelectric, rayleigh, compton, total;
} CrossSections;

ROUTINE CrossSections look_up_rates(const Model* model, Tables tables, Table table, Int material,
                                    Float energy, bool may_fork, Mask active) {
  const GridPlace place = photon_place(model, energy);
  Int row = material * model->setup->photons.bins + place.bin;
  union {
    PhotonRates rates;
    EdgeFork fork;
  } entry;
  for (;;) {
    entry.rates = load_photon_rates(tables, table, row, active);
    const Mask forks = active && entry.fork.mark == EDGE_FORK_MARK;
    if (!may_fork || !any_lane(forks)) break;
    SET(forks, row, energy < entry.fork.energy ? entry.fork.below : entry.fork.above);
  }
  const PhotonRates rates = entry.rates;
  return (CrossSections){madd(rates.photoelectric_rise, place.fraction, rates.photoelectric),
                         madd(rates.rayleigh_rise, place.fraction, rates.rayleigh),
                         madd(rates.compton_rise, place.fraction, rates.compton),
                         madd(rates.pair_rise, place.fraction, rates.pair)};
}

INLINE CrossSections cross_sections(const Model* model, Int material, Float energy, Mask active) {
  return look_up_rates(model, model->tables, model->setup->photons.rates, material, energy,
                       has(model, edges), active);
}
