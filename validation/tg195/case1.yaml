# Values are the means of the report's four codes.
# The three set-ups (no filter, a half-value layer, a quarter-value layer) run side by side, 20 cm
# apart, so that their ratios come from one run. Each filter is a square of the disc's area.
title: "TG-195 case 1: air kerma behind aluminium"
origin: I. Sechopoulos et al., report of AAPM Task Group 195, Med. Phys. 42, 5679 (2015)
tolerance: 2%
full: {deck.histories: 5e8}

deck:
  histories: 1e6
  materials:
    air: {density: 0.001205, mass_fractions: {C: 0.000124, N: 0.755268, O: 0.231781, Ar: 0.012827}}
    aluminium: {formula: Al, density: 2.699}
  geometry:
    grid: {x: [-21.772, -1.772, 1.772, 18.228, 21.772], y: [-1.772, 1.772]}
    fill: air
    shapes:
      - {type: box, from: [-1.772, -2, 10], to: [1.772, 2, 10], material: aluminium}
      - {type: slab, axis: x, from: 18.228, to: 22, material: aluminium}
    surround: {material: air, from: [-100, -100, -50], to: [100, 100, 150]}
  source:
    - {type: divergent, position: [-20, 0, 0], direction: [0, 0, 1], distance: 100, radius: 0.5}
    - {type: divergent, position: [0, 0, 0], direction: [0, 0, 1], distance: 100, radius: 0.5}
    - {type: divergent, position: [20, 0, 0], direction: [0, 0, 1], distance: 100, radius: 0.5}
  tallies:
    plane:
      type: detector
      score: count
      center: [0, 0, 100]
      normal: [0, 0, 1]
      size: [41, 1]
      pixels: [41, 1]
      energy_bins: {from: 1 keV, to: 100 keV, bins: 198}

reference:
  kerma:
    tally: plane
    along: u
    where: {u: [[-20.5, -19.5], [-0.5, 0.5], [19.5, 20.5]]}
    labels: [no filter, HVL, QVL]
    factor: 0.0381972  # three beams, over the scoring circle's area in mm2
    unit: keV cm2/g per mm2
  ratio:
    tally: plane
    along: u
    where: {u: [[-0.5, 0.5], [19.5, 20.5]]}
    labels: [HVL, QVL]
    over: {tally: plane, where: {u: [-20.5, -19.5]}}

variants:
  30kev:
    deck.geometry.grid.z: [10, 10.2273, 10.4546]
    deck.geometry.shapes.0.to.2: 10.2273
    deck.source.0.energy: &e30kev 30 keV
    deck.source.1.energy: *e30kev
    deck.source.2.energy: *e30kev
    reference.kerma.weights: &k30kev
      energy: {coefficients: [[24.25, 0.2974], [29.75, 0.1579]], unit: keV}
    reference.ratio.weights: *k30kev
    reference.ratio.over.weights: *k30kev
    reference.kerma.values: [0.0573264, 0.0286849, 0.0143572]
    reference.ratio.values: [0.500378, 0.250446]
  100kev:
    deck.geometry.grid.z: [10, 11.511, 13.022]
    deck.geometry.shapes.0.to.2: 11.511
    deck.source.0.energy: &e100kev 100 keV
    deck.source.1.energy: *e100kev
    deck.source.2.energy: *e100kev
    reference.kerma.weights: &k100kev
      energy: {coefficients: [[69.75, 0.02582], [84.75, 0.02375], [99.75, 0.02328]], unit: keV}
    reference.ratio.weights: *k100kev
    reference.ratio.over.weights: *k100kev
    reference.kerma.values: [0.0290246, 0.0144818, 0.0072268]
    reference.ratio.values: [0.498949, 0.248989]
  30kvp:
    deck.geometry.grid.z: [10, 10.03431, 10.07663]
    deck.geometry.shapes.0.to.2: 10.03431
    deck.source.0.energy: &e30kvp {spectrum: $DATA/spectra/mo_30kvp.csv, unit: keV, values: per_bin}
    deck.source.1.energy: *e30kvp
    deck.source.2.energy: *e30kvp
    reference.kerma.weights: &k30kvp
      energy: {coefficients: $DATA/case1_air_mu_en.csv, unit: keV}
    reference.ratio.weights: *k30kvp
    reference.ratio.over.weights: *k30kvp
    reference.kerma.values: [0.185753, 0.092819, 0.0464219]
    reference.ratio.values: [0.499691, 0.249912]
  100kvp:
    deck.geometry.grid.z: [10, 10.395, 10.984]
    deck.geometry.shapes.0.to.2: 10.395
    deck.source.0.energy: &e100kvp {spectrum: $DATA/spectra/w_100kvp.csv, unit: keV, values: per_bin}
    deck.source.1.energy: *e100kvp
    deck.source.2.energy: *e100kvp
    reference.kerma.weights: &k100kvp
      energy: {coefficients: $DATA/case1_air_mu_en.csv, unit: keV}
    reference.ratio.weights: *k100kvp
    reference.ratio.over.weights: *k100kvp
    reference.kerma.values: [0.034524, 0.0172523, 0.00862128]
    reference.ratio.values: [0.49972, 0.249719]
