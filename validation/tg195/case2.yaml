# Values are the means of the report's four codes. Each error is half the largest that one of them
# gave, which bounds the error of their mean.
title: "TG-195 case 2: radiography of a slab of soft tissue"
origin: I. Sechopoulos et al., report of AAPM Task Group 195, Med. Phys. 42, 5679 (2015)
tolerance: 2%
full: {deck.histories: 2e9}

deck:
  histories: 1e6
  materials:
    air: {density: 0.001205, mass_fractions: {C: 0.000124, N: 0.755268, O: 0.231781, Ar: 0.012827}}
    tissue: {density: 1.03,
      mass_fractions: {H: 0.105, C: 0.256, N: 0.027, O: 0.602, Na: 0.001, P: 0.002, S: 0.003, Cl: 0.002, K: 0.002}}
  geometry:
    grid:
      x: &across [-19.5, -16.5, -13.5, -1.5, 1.5, 13.5, 16.5, 19.5]
      y: *across
      z: [155, 157.5, 160.5, 163.5, 166.5, 169.5, 172.5, 175]
    fill: tissue
    shapes:
      - {type: box, from: [-1.5, -16.5, 163.5], to: [1.5, -13.5, 166.5], name: cube 1}
      - {type: box, from: [-16.5, -1.5, 163.5], to: [-13.5, 1.5, 166.5], name: cube 2}
      - {type: box, from: [-1.5, -1.5, 163.5], to: [1.5, 1.5, 166.5], name: cube 3}
      - {type: box, from: [13.5, -1.5, 163.5], to: [16.5, 1.5, 166.5], name: cube 4}
      - {type: box, from: [-1.5, 13.5, 163.5], to: [1.5, 16.5, 166.5], name: cube 5}
      - {type: box, from: [-1.5, -1.5, 157.5], to: [1.5, 1.5, 160.5], name: cube 6}
      - {type: box, from: [-1.5, -1.5, 160.5], to: [1.5, 1.5, 163.5], name: cube 7}
      - {type: box, from: [-1.5, -1.5, 166.5], to: [1.5, 1.5, 169.5], name: cube 8}
      - {type: box, from: [-1.5, -1.5, 169.5], to: [1.5, 1.5, 172.5], name: cube 9}
    surround: {material: air, from: [-200, -200, -50], to: [200, 200, 350]}
  source:
    type: divergent
    position: [0, 0, 0]
    field: {center: [0, 0, 180], normal: [0, 0, 1], size: [39, 39]}
  tallies:
    energy: {type: regions, score: energy}

reference:
  body: {total: deposited, factor: 1e6, unit: eV, tolerance: 0.5%}
  cubes:
    full_only: true
    tally: energy
    along: region
    where: {region: [cube 1, cube 2, cube 3, cube 4, cube 5, cube 6, cube 7, cube 8, cube 9]}
    factor: 1e6
    unit: eV

variants:
  mono:
    deck.source.energy: 56.4 keV
    variants:
      0deg:
        reference.body.values: 33171.4
        reference.cubes.values: [27.011, 27.003, 36.667, 27.008, 27.008, 72.859, 53.345, 23.832,
          14.595]
        reference.cubes.relative_errors: [0.0008, 0.00085, 0.0007, 0.0008, 0.0008, 0.0005, 0.00055,
          0.0009, 0.001]
      15deg:
        deck.source.position: [0, -48.231, 0]
        reference.body.values: 30883.8
        reference.cubes.values: [33.081, 25.475, 34.626, 25.505, 9.7907, 70.805, 51.062, 22.276,
          13.544]
        reference.cubes.relative_errors: [0.0007, 0.0008, 0.0007, 0.0008, 0.0013, 0.00049, 0.0006,
          0.00085, 0.0011]
  120kvp:
    deck.source.energy: {spectrum: $DATA/spectra/w_120kvp.csv, unit: keV, values: per_bin}
    variants:
      0deg:
        reference.body.values: 33126
        reference.cubes.values: [24.968, 24.95, 33.521, 24.956, 24.966, 72.701, 49.988, 21.73,
          13.482]
        reference.cubes.relative_errors: [0.00085, 0.00085, 0.0007, 0.00085, 0.00085, 0.00048,
          0.0006, 0.0009, 0.0011]
      15deg:
        deck.source.position: [0, -48.231, 0]
        reference.body.values: 30923.1
        reference.cubes.values: [30.35, 23.518, 31.639, 23.516, 8.8987, 70.527, 47.739, 20.314,
          12.509]
        reference.cubes.relative_errors: [0.00075, 0.00085, 0.00075, 0.00085, 0.0014, 0.00049,
          0.0006, 0.0009, 0.0011]
