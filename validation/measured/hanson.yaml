# The angle at which a Gaussian, fitted down to about 1/e, has fallen to 1/e. The measured one is the mean of such
# fits to independent readings of the paper's graphs.
title: 15.7 MeV electrons through gold foils
origin: A. O. Hanson and others, Phys. Rev. 84, 634 (1951), as read for Geant4's example TestEm5 and for FRENSIE
tolerance: 3%
full: {deck.histories: 1e8}

deck:
  histories: 5e5
  geometry:
    grid: {x: &side [-1, 1], y: *side}
    fill: vacuum
  source: {particle: electron, energy: 15.7 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    angles: {type: spherical, score: fluence, particle: electron, center: [0, 0, 0], r: [1, 10],
      theta: {from: 0, bins: 8}}

reference:
  1/e angle: {tally: angles, along: theta, gaussian_width: true}

variants:
  10um:
    deck.geometry.grid.z: [0, 9.658 um, 10]
    deck.geometry.shapes: [{type: slab, axis: z, from: 0, to: 9.658 um, material: gold}]
    deck.tallies.angles.theta.to: 2.4
    reference.1/e angle.values: 2.466
  19um:
    deck.geometry.grid.z: [0, 19.296 um, 10]
    deck.geometry.shapes: [{type: slab, axis: z, from: 0, to: 19.296 um, material: gold}]
    deck.tallies.angles.theta.to: 3.8
    reference.1/e angle.values: 3.767
