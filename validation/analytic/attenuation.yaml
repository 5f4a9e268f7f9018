# The share of a narrow beam that crosses a slab without any collision is exp(-mu x).
title: Unscattered transmission through a slab
origin: exp(-mu x), with NIST's attenuation coefficients
tolerance: 1%
full: {deck.histories: 1e9}

deck:
  histories: 4e6
  geometry:
    grid: {x: [-1, 1], y: [-1, 1]}
    fill: slab
  source: {type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  physics: {electrons: local}
  tallies:
    behind:
      type: detector
      score: count
      center: [0, 0, 10]
      normal: [0, 0, 1]
      size: [1, 1]
      pixels: [1, 1]
      energy_bins: [10 keV, 120 keV, 700 keV, 20 MeV]

reference:
  transmission: {tally: behind, along: energy, where: {scatter: unscattered}, factor: 3}

variants:
  water:
    deck.materials.slab: {base: water, density: 1}
    deck.geometry.grid.z: [0, 4]
    deck.source.energy: {lines: [[30 keV, 1], [200 keV, 1], [6 MeV, 1]]}
    reference.transmission.labels: [30 keV, 200 keV, 6 MeV]
    reference.transmission.values: [0.2226, 0.5781, 0.89512]
  aluminium:
    deck.materials.slab: {base: aluminium, density: 2.6989}
    deck.geometry.grid.z: [0, 1]
    deck.source.energy: {lines: [[40 keV, 1], [500 keV, 1], [10 MeV, 1]]}
    reference.transmission.labels: [40 keV, 500 keV, 10 MeV]
    reference.transmission.values: [0.2156, 0.79619, 0.93936]
  lead:
    deck.materials.slab: {base: lead, density: 11.35}
    deck.geometry.grid.z: [0, 0.02]
    deck.source.energy: {lines: [[100 keV, 1], [300 keV, 1], [1.25 MeV, 1]]}
    reference.transmission.labels: [100 keV, 300 keV, 1.25 MeV]
    reference.transmission.values: [0.28376, 0.91256, 0.98675]
