// Pair production. The energy is shared by Bethe and Heitler's cross section, with Butcher and
// Messel's (1960) screening functions, and evenly below 2.1 MeV, where the Born approximation
// fails. A triplet is treated as a pair. Neglects the recoil and the Coulomb correction to the
// sharing.
#pragma once

#include "core/model.cl"
#include "physics/forward_lobe.cl"

typedef struct {
  Float phi_1, phi_2;
} ScreeningFunctions;

/// Up to delta = 1, phi_1 = 20.867 - 3.242 delta + 0.625 delta^2 and
/// phi_2 = 20.209 - 1.930 delta - 0.086 delta^2. Beyond, both are 21.12 - 4.184 ln(delta + 0.952).
INLINE ScreeningFunctions screening_functions(Float delta, Float offset) {
  const Float far = madd(-4.184f, logarithm(delta + 0.952f), 21.12f);
  const Mask near = delta <= 1.0f;
  return (ScreeningFunctions){
      (near ? madd(delta, madd(delta, 0.625f, -3.242f), 20.867f) : far) - offset,
      (near ? madd(delta, madd(delta, -0.086f, -1.930f), 20.209f) : far) - offset};
}

/// The electron's share epsilon of the photon's energy, rest mass included. Its density is
///   (epsilon^2 + (1 - epsilon)^2) phi_1 + (2 / 3) epsilon (1 - epsilon) phi_2.
INLINE Float pair_share(const Model* model, Int material, Float energy, Random* random,
                        Mask active) {
  const PairScreening atom =
      load_pair_screening(model->tables, model->setup->photons.pair_screening, material, active);
  const Float least = quotient(ELECTRON_MASS_MEV, energy);
  const Float largest = screening_functions(4.0f * atom.radius * least, atom.offset).phi_1;
  Float share = 0.5f;
  for (Mask open = active; any_lane(open);) {
    const Float epsilon = madd(uniform_signed(random, open), 0.5f - least, 0.5f);
    const Float product = epsilon * (1.0f - epsilon);
    const ScreeningFunctions screened =
        screening_functions(quotient(atom.radius * least, product), atom.offset);
    const Float density =
        madd(madd(-2.0f, product, 1.0f), screened.phi_1, (2.0f / 3) * product * screened.phi_2);
    SET(open, share, epsilon);
    const Float height = uniform(random, open) * largest;
    open = open && energy > 2.1f && height > density;
  }
  return share;
}

/// The electron, then the positron, on opposite sides of the photon's path.
INLINE TwoEmitted produce_pair(const Model* model, Int material, Emitted photon, Random* random,
                               Mask active) {
  const Float available = photon.energy - 2 * ELECTRON_MASS_MEV;
  const Float share = pair_share(model, material, photon.energy, random, active);
  const Float electron = bounded(madd(share, photon.energy, -ELECTRON_MASS_MEV), 0.0f, available);
  const Float positron = available - electron;
  const Angle azimuth = random_azimuth(random, active);
  const Float electron_versine = forward_lobe_versine(electron, random, active);
  const Float positron_versine = forward_lobe_versine(positron, random, active);
  return (TwoEmitted){{electron, deflected(photon.direction, electron_versine, azimuth)},
                      {positron, deflected(photon.direction, positron_versine, opposite(azimuth))}};
}
