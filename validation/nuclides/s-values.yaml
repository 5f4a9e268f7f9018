title: Voxel S values
origin: N. Lanconelli and others, Phys. Med. Biol. 57, 517 (2012), from the MIRDCalculation repository
full: {deck.histories: 1e8}

deck:
  histories: 2e5
  materials:
    tissue: {base: soft tissue, density: 1.04}   # the tables give no composition
  geometry:
    grid: {x: &side {from: -1.65, to: 1.65, bins: 11}, y: *side, z: *side}
    fill: tissue
    shapes:
      - {type: box, from: [-0.45, -0.15, -0.15], to: [0.45, 0.15, 0.15], name: faces}
      - {type: box, from: [-0.15, -0.45, -0.15], to: [0.15, 0.45, 0.15], name: faces}
      - {type: box, from: [-0.15, -0.15, -0.45], to: [0.15, 0.15, 0.45], name: faces}
      - {type: box, from: [-0.15, -0.15, -0.15], to: [0.15, 0.15, 0.15], name: source}
  source: {type: volume, region: source, nuclide: Y-90}
  tallies:
    dose: {type: regions, score: dose}

reference:
  self dose: {tally: dose, where: {region: source}, factor: 1e9, unit: mGy/(MBq s), tolerance: 3%}
  first neighbours: {tally: dose, where: {region: faces}, factor: 1e9, unit: mGy/(MBq s), tolerance: 5%}

variants:   # voxels of 3 mm
  y-90:
    deck.source.nuclide: Y-90
    reference.self dose.values: 1.59
    reference.first neighbours.values: 0.275
    deck.histories: 1e5
  i-131:
    deck.source.nuclide: I-131
    reference.self dose.values: 0.899
    reference.first neighbours.values: 0.0302
  lu-177:
    deck.source.nuclide: Lu-177
    reference.self dose.values: 0.693
    reference.first neighbours.values: 0.0151
    deck.histories: 1e5
    reference.self dose.known_difference: {values: 0.7498, tolerance: 0.5%,
      reason: the table holds about 6% less energy than the nuclide emits}
