title: Factors of the dynamic wedge in a 10 x 10 cm field
origin: The formula of V. Y. Kuperman, Med. Phys. 32, 1256 (2005), on Varian's golden tables
tolerance: 2%
full_only: true

deck:
  histories: 2e8
  variance_reduction: auto
  geometry:
    grid: {x: &side {from: -15, to: 15, bins: 30}, y: {from: 0, to: 25, bins: 25}, z: *side}
    fill: water
  source:
    type: linac
    machine: truebeam
    monitor_units: 100
    isocenter: [0, 10, 0]
    jaws: {x: [-5, 5], y: [-5, 5]}
    calibration: {dose: 1 cGy, depth: 10, ssd: 90}
    wedge: {type: dynamic}
  physics: {photon_cutoff: 10 keV}
  tallies:
    axis: {x: [-1, 1], y: [8.5, 11.5], z: [-0.5, 0.5]}

reference:   # the calibration makes the dose of the open field 1 Gy
  factor: {tally: axis, absolute: true, unit: "1"}

variants:
  6x:
    deck.source.mode: 6X
    variants:
      15deg: {deck.source.wedge.angle: 15, reference.factor.values: 0.926}
      30deg: {deck.source.wedge.angle: 30, reference.factor.values: 0.852}
      45deg: {deck.source.wedge.angle: 45, reference.factor.values: 0.770}
      60deg: {deck.source.wedge.angle: 60, reference.factor.values: 0.659}
  10x:
    deck.source.mode: 10X
    variants:
      15deg: {deck.source.wedge.angle: 15, reference.factor.values: 0.938}
      30deg: {deck.source.wedge.angle: 30, reference.factor.values: 0.875}
      45deg: {deck.source.wedge.angle: 45, reference.factor.values: 0.801}
      60deg: {deck.source.wedge.angle: 60, reference.factor.values: 0.700}
  15x:
    deck.source.mode: 15X
    variants:
      15deg: {deck.source.wedge.angle: 15, reference.factor.values: 0.942}
      30deg: {deck.source.wedge.angle: 30, reference.factor.values: 0.883}
      45deg: {deck.source.wedge.angle: 45, reference.factor.values: 0.813}
      60deg: {deck.source.wedge.angle: 60, reference.factor.values: 0.715}
