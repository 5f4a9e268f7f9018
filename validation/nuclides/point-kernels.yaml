# The share of an electron's energy that stays in each shell, over the shell's share of the range r0.
title: Electron point kernels in water
origin: EGSnrc's EDKnrc (Y. Perrot, 2010), from Geant4's example TestEm12
tolerance: 3%
full: {deck.histories: 1e7}

deck:
  histories: 3e4
  geometry: {grid: {x: &side [-1, 1], y: *side, z: *side}, fill: water}
  source: {type: isotropic, position: [0, 0, 0], particle: electron}
  tallies:
    shells: {type: spherical, score: energy, center: [0, 0, 0], r: {from: 0, bins: 24}}

reference:
  kernel: {tally: shells, along: r, unit: "1", of_peak: true}

variants:   # the shells end at 1.2 r0, with ESTAR's r0
  1mev:
    deck.source.energy: 1 MeV
    deck.tallies.shells.r.to: 0.52404
    reference.kernel.factor: 20
    reference.kernel.values: [0.764, 0.814, 0.85, 0.886, 0.93, 0.984, 1.05, 1.13, 1.222, 1.318, 1.405, 1.466, 1.483,
      1.436, 1.313, 1.103, 0.834, 0.536, 0.279, 0.104, 0.024, 0.002, 0, 0]
  100kev:
    deck.source.energy: 100 keV
    deck.tallies.shells.r.to: 0.017172
    reference.kernel.factor: 200
    reference.kernel.values: [0.577, 0.63, 0.68, 0.739, 0.813, 0.9, 1.002, 1.12, 1.248, 1.375, 1.494, 1.572, 1.601,
      1.553, 1.402, 1.19, 0.916, 0.614, 0.349, 0.157, 0.05, 0.009, 0.001, 0]
  15kev:
    deck.source.energy: 15 keV
    deck.tallies.shells.r.to: 0.00061764
    reference.kernel.factor: 1333.33
    reference.kernel.values: [0.557, 0.613, 0.671, 0.747, 0.83, 0.929, 1.038, 1.159, 1.281, 1.393, 1.495, 1.559, 1.557,
      1.513, 1.376, 1.177, 0.921, 0.638, 0.366, 0.149, 0.03, 0.001, 0, 0]
  10kev:
    deck.source.energy: 10 keV
    deck.tallies.shells.r.to: 0.0003018
    reference.kernel.factor: 2000
    reference.kernel.values: [0.559, 0.617, 0.681, 0.755, 0.839, 0.94, 1.048, 1.172, 1.291, 1.405, 1.504, 1.554, 1.558,
      1.507, 1.383, 1.188, 0.923, 0.631, 0.332, 0.103, 0.009, 0, 0, 0]
    reference.kernel.known_difference: {tolerance: 0.5%,
      values: [0.5512, 0.6142, 0.6731, 0.7431, 0.8225, 0.9154, 1.021, 1.133, 1.25, 1.359, 1.452, 1.514, 1.533, 1.495,
        1.391, 1.219, 0.9882, 0.7116, 0.4204, 0.1661, 0.02495, 0, 0, 0],
      reason: "electrons of 10 keV reach about 2% further than EGSnrc's, for no cause that has been found"}
