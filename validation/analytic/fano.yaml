# Fano's theorem: where the composition and the source per gram are uniform, so is the dose, whatever
# the densities. Here it is 1 MeV over the mass of the cell, 0.2002 g. It tests how steps cross faces.
title: Fano test with 1 MeV electrons
origin: Fano's theorem
tolerance: 0.5%
full: {deck.histories: 1e8, tolerance: 0.2%}

deck:
  histories: 4e6
  materials:
    gas: {base: water, density: 0.001}
  geometry:
    grid: {x: [0, 1], y: [0, 1], z: {from: 0, to: 0.4, bins: 8}}
    fill: water
    shapes:
      - {type: slab, axis: z, from: 0.2, to: 0.4, material: gas}
    boundary: periodic
  source: {particle: electron, energy: 1 MeV, type: volume}
  tallies:
    dose: {type: mesh, score: dose}

reference:
  dose:
    tally: dose
    along: z
    factor: 1.2495501e9  # 0.2002 g over 1 MeV
    unit: of the mean
    values: [1, 1, 1, 1, 1, 1, 1, 1]
