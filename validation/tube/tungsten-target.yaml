# Photons for an electron and a steradian, at 12 degrees to the face. The tolerance is that of a tube model's output.
title: 120 keV electrons on tungsten
origin: SpekPy 2.5.4, by R. Bujila and G. Poludniowski, from which the tube model is made
tolerance: 15%
full: {deck.histories: 1e8}

deck:
  histories: 4e6
  geometry:
    grid: {x: &side [-2, 2], y: *side, z: [-2, 0, 0.01]}
    fill: vacuum
    shapes: [{type: slab, axis: z, from: 0, to: 0.01, material: tungsten}]
  source: {particle: electron, energy: 120 keV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  physics: {electron_cutoff: 20 keV, photon_cutoff: 20 keV}
  tallies:
    out: {type: spherical, score: fluence, center: [0, 0, 0], r: [0.5, 1.5], theta: [97, 107],
      energy_bins: [20 keV, 40 keV, 56 keV, 70 keV, 120 keV]}   # the third bin has the K lines

reference:
  spectrum:
    tally: out
    along: energy
    factor: 1.08333   # the shell's volume, over its thickness and its solid angle
    unit: 1/sr
    values: [3.677e-4, 2.056e-4, 1.755e-4, 1.310e-4]
