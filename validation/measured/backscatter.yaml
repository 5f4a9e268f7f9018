# Each value is a straight line in the logarithm of the energy, through all measurements within a factor of 1.7. Its
# error is their scatter about that line. The laboratories differ by up to 10%.
title: Electrons scattered back from aluminium
origin: Measurements by Bienlein, Bishop, Cosslett, Drescher, Heinrich, Kanter, Kulenkampff, Lockwood, Neubert,
  Philibert, Reimer, Soum, Trump and Wittry, from the FRENSIE-tests repository
tolerance: 5%
full: {deck.histories: 1e7}

deck:
  histories: 3e4
  geometry:
    grid: {x: &side [-1, 1], y: *side, z: [0, 1]}
    fill: aluminium
  source: {particle: electron, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  physics: {electron_cutoff: 1 keV}
  tallies:
    back: {type: detector, score: count, particle: electron, center: [0, 0, 0], normal: [0, 0, -1], size: [2, 2],
      pixels: [1, 1]}

reference:
  coefficient: {tally: back}

variants:
  30kev: {deck.source.energy: 30 keV, reference.coefficient.values: 0.1509, reference.coefficient.errors: 0.0120}
  100kev:
    deck.source.energy: 100 keV
    reference.coefficient.values: 0.1311
    reference.coefficient.errors: 0.0062
    reference.coefficient.known_difference: &known {values: 0.1459, tolerance: 1%,
      reason: "Geant4 11.4.1 is as far above the laboratories' mean, which from 300 keV up is nearly all Soum's"}
  300kev:
    deck.source.energy: 300 keV
    reference.coefficient.values: 0.1123
    reference.coefficient.errors: 0.0056
    reference.coefficient.known_difference: {<<: *known, values: 0.1334}
  1000kev:
    deck.source.energy: 1000 keV
    reference.coefficient.values: 0.0865
    reference.coefficient.errors: 0.0036
    reference.coefficient.known_difference: {<<: *known, values: 0.1012}
