# The radius at which a Gaussian, fitted to the fluence down to about 1/e, has fallen to 1/e. The measured width and
# EGSnrc's are such fits to their profiles. The bag's windows are ten times too thick and as much too light, which
# single precision can hold. Its upstream ring is out of the beam.
title: 13 MeV electrons through foils
origin: The NRC's benchmark, as specified by T. O'Shea and B. Faddegon (2008), from Geant4's example electronScattering
tolerance: 2%
full: {deck.histories: 3e7}

deck:
  histories: 5e5
  materials:
    alloy: {mass_fractions: {Ti: 0.9, Al: 0.06, V: 0.04}, density: 4.42}
    mylar: {formula: C5H4O2, density: 1.4}
    film: {base: mylar, density: 0.14}
    gas: {base: helium, density: 0.000166}
    be: {formula: Be, density: 1.85}
    c: {formula: C, density: 2.18}
    al: {formula: Al, density: 2.7}
    au: {formula: Au, density: 19.3}
  geometry:
    grid:
      x: &side {from: -23.3, to: 23.3, bins: 56}
      y: *side
      z: [0, 0.00412, 2.65, 2.66, 5, 5.01127, 6.475, 6.5, 115.1, 116.5, 116.525, 118.1, 118.3]   # edge 3 ends the foil
    fill: air
    shapes:
      - {type: slab, axis: z, from: 2.65, to: 2.66, material: air}
      - {type: slab, axis: z, from: 0, to: 0.00412, material: alloy}
      - {type: slab, axis: z, from: 5, to: 5.01127, material: mylar}
      - {type: slab, axis: z, from: 6.475, to: 116.525, material: film}
      - {type: cylinder, axis: z, center: [0, 0, 115.8], length: 1.4, radius: 23.3, material: aluminium}
      - {type: cylinder, axis: z, center: [0, 0, 115.8], length: 1.4, radius: 20, material: gas}
      - {type: slab, axis: z, from: 6.5, to: 115.1, material: gas}
  source: {particle: electron, energy: 13 MeV, type: parallel, position: [0, 0, 0], direction: [0, 0, 1], radius: 0.084}
  physics: {electron_cutoff: 100 keV, photon_cutoff: 100 keV}
  tallies:
    rings: {type: cylindrical, score: fluence, particle: electron, center: [0, 0, 118.2], z: [-0.1, 0.1],
      r: {from: 0, bins: 12}}

reference:
  1/e width: {tally: rings, along: r, gaussian_width: true, beside: {code: EGSnrc}}

variants:
  nofoil:
    deck.tallies.rings.r.to: 5
    reference.1/e width.values: 4.93
    reference.1/e width.beside.values: 4.812
  be1:
    deck.geometry.grid.z.3: 3.150541
    deck.geometry.shapes.0: {type: slab, axis: z, from: 2.65, to: 3.150541, material: be}
    deck.tallies.rings.r.to: 17
    reference.1/e width.values: 17.08
    reference.1/e width.known_difference: {values: 17.57, tolerance: 0.5%,
      reason: "the beam is 2.9% too wide, and EGSnrc's 1.9%; its divergence is taken as 0, and is not fitted"}
    reference.1/e width.beside.values: 17.41
  c1:
    deck.geometry.grid.z.3: 2.900459
    deck.geometry.shapes.0: {type: slab, axis: z, from: 2.65, to: 2.900459, material: c}
    deck.tallies.rings.r.to: 15.4
    reference.1/e width.values: 16.36
    reference.1/e width.beside.values: 16.17
  al2:
    deck.geometry.grid.z.3: 2.701852
    deck.geometry.shapes.0: {type: slab, axis: z, from: 2.65, to: 2.701852, material: al}
    deck.tallies.rings.r.to: 11
    reference.1/e width.values: 10.88
    reference.1/e width.beside.values: 10.95
  ti4:
    deck.geometry.grid.z.3: 2.662353
    deck.geometry.shapes.0: {type: slab, axis: z, from: 2.65, to: 2.662353, material: alloy}
    deck.tallies.rings.r.to: 9
    reference.1/e width.values: 8.805
    reference.1/e width.beside.values: 8.703
  au1:
    deck.geometry.grid.z.3: 2.651617
    deck.geometry.shapes.0: {type: slab, axis: z, from: 2.65, to: 2.651617, material: au}
    deck.tallies.rings.r.to: 10
    reference.1/e width.values: 10.06
    reference.1/e width.beside.values: 9.938
  au3:
    deck.geometry.grid.z.3: 2.654855
    deck.geometry.shapes.0: {type: slab, axis: z, from: 2.65, to: 2.654855, material: au}
    deck.tallies.rings.r.to: 17.4
    reference.1/e width.values: 17.3
    reference.1/e width.beside.values: 17.05
