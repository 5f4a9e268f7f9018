# The machine was not fitted to these. Their set-up was not seen, and is assumed: SSD 100, a depth of 10 cm, and
# fields that the leaves and the Y jaws shape. The tolerance is two standard deviations among the machines.
title: Small-field output factors of the built-in agility, in an assumed set-up
origin: IROC Houston's means for Elekta linacs at 6 MV; Followill and others, J. Appl. Clin. Med. Phys. 13(5), 282 (2012)
full_only: true

deck:
  histories: 1e9
  variance_reduction: auto
  geometry:
    grid: {x: &side {from: -15, to: 15, bins: 60}, y: {from: 0, to: 25, bins: 50}, z: *side}
    fill: water
  source:
    type: linac
    machine: agility
    mode: 6X
    monitor_units: 100
    isocenter: [0, 0, 0]
    calibration: {dose: 1 cGy, depth: 10, ssd: 100}
  physics: {photon_cutoff: 10 keV, electron_cutoff: 200 keV}
  tallies:
    axis: {x: [-0.2, 0.2], y: [9, 11], z: [-0.2, 0.2]}

reference:   # the calibration makes the dose of the 10 x 10 cm field 1 Gy
  output: {tally: axis, absolute: true, unit: "1"}

variants:
  6cm:
    deck.source.jaws: {x: [-20, 20], y: [-3, 3]}
    deck.source.leaves: [&six [-3, 3], *six, *six, *six, *six, *six, *six, *six, *six, *six, *six, *six]
    reference.output.values: 0.930
    tolerance: 2.15%
  4cm:
    deck.source.jaws: {x: [-20, 20], y: [-2, 2]}
    deck.source.leaves: [&four [-2, 2], *four, *four, *four, *four, *four, *four, *four]
    reference.output.values: 0.878
    tolerance: 3.42%
  3cm:
    deck.source.jaws: {x: [-20, 20], y: [-1.5, 1.5]}
    deck.source.leaves: [&three [-1.5, 1.5], *three, *three, *three, *three, *three]
    reference.output.values: 0.842
    tolerance: 2.85%
  2cm:
    deck.source.jaws: {x: [-20, 20], y: [-1, 1]}
    deck.source.leaves: [&two [-1, 1], *two, *two, *two]
    reference.output.values: 0.790
    tolerance: 1.77%
