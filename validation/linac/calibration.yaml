# A calibration is worked out from pencil kernels. Here transport has to give it back, in a column about the axis.
title: The stated calibration of the generic linac
origin: By definition
tolerance: 0.5%
full_only: true

deck:
  histories: 6e9
  variance_reduction: auto
  geometry:
    grid: {x: &side {from: -20, to: 20, bins: 80}, y: {from: 0, to: 40, bins: 80}, z: *side}
    fill: water
  source: {type: linac, monitor_units: 100, jaws: {x: [-5, 5], y: [-5, 5]}, isocenter: [0, 0, 0],
           calibration: {dose: 1 cGy, depth: max, ssd: 100}}
  physics: {photon_cutoff: 10 keV, electron_cutoff: 200 keV}
  tallies:
    axis: {x: [-0.75, 0.75], z: [-0.75, 0.75]}

reference:
  dose: {tally: axis, absolute: true, unit: Gy, values: 1}

variants:   # an unflattened beam falls by 2% in each cm, so its column is narrow
  maximum:
    variants:
      6x: {deck.source.mode: 6X, deck.tallies.axis.y: [1.3, 1.7]}
      15x: {deck.source.mode: 15X, deck.tallies.axis.y: [2.7, 3.3]}
  isocentric:
    deck.source.isocenter: [0, 10, 0]
    deck.source.calibration: {dose: 1 cGy, depth: 10, ssd: 90}
    deck.tallies.axis.y: [8.5, 11.5]
    variants:
      6x: {deck.source.mode: 6X}
      10fff: {deck.source.mode: 10FFF, deck.tallies.axis.x: [-0.25, 0.25], deck.tallies.axis.z: [-0.25, 0.25]}
