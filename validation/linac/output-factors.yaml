title: Output factors at 10 cm, predicted from those of the 4, 10 and 40 cm fields
origin: The 6 MV tables of AAPM TG-71, as SolutioCpp has them (Apache-2.0)
tolerance: 1.5%
full: {deck.histories: 2e9}

deck:
  histories: 7e7
  variance_reduction: auto
  geometry:
    grid: {x: &wide {from: -25, to: 25, bins: 100}, y: {from: 0, to: 45, bins: 90}, z: *wide}
    fill: water
  physics: {photon_cutoff: 10 keV}
  tallies:
    axis: {x: [-2, 2], y: [8, 12], z: [-2, 2]}
  source:
    type: linac
    mode: 6X
    monitor_units: 1
    isocenter: [0, 10, 0]
    # clatter commission depth-doses.csv outputs.csv --mode 6X --calibration 0.8cGy --depth 10 --ssd 90
    machine:
      source_axis_distance: 100
      jaw_distances: [40, 32]
      leaves: {distance: 51, transmission: 1.5%, gap: 1.6 mm, tongue: 0.3 mm,
        boundaries: {from: -20, to: 20, bins: 80}}
      modes:
        6X:
          spectrum: {top: 5.8553 MeV, photons: [0.0041, 0.1295, 0.4609, 0.4609, 0.4436, 0.4085,
            0.4085, 0.2497, 0.2368, 0.1867, 0.1383, 0.1305, 0.1484, 0.095, 0.1247, 0.0977, 0.0889,
            0.0515, 0.0418, 0.048, 0.0162, 0.0272, 0.012, 0.0157], iron: 0.60298}
          focal_spot: [0.15359, 0.15417]
          fluence: [[0, 1], [1, 1.0024], [2, 1.0049], [3, 1.0084], [4, 1.012], [5, 1.0156],
            [6.5, 1.019], [8, 1.0224], [10, 1.0271], [12, 1.0296], [14, 1.0319], [16, 1.0322],
            [18, 1.0303], [20, 1.0284], [22, 1.1385], [23, 1.1403], [24, 0.60058], [25, 0.057199],
            [26, 0]]
          softening: [[0, 1], [5, 0.95986], [10, 0.88091], [15, 0.81071], [20, 0.75644], [25,
            0.72939]]
          head_scatter: {share: 0.15153, distance: 11, width: 4.5477, energy: 60%}
          electrons: {share: 0.0032778, distance: 11, width: 6, energy: 1.5377 MeV}
          photons_per_mu: 1.2668e9
          backscatter: 0.0081446

reference:  # Sc times Sp, where 1 is 0.8 cGy/MU
  output: {tally: axis, absolute: true, factor: 125, unit: "1"}

variants:
  5cm:
    full_only: true
    deck.source.jaws: {x: [-2.5, 2.5], y: [-2.5, 2.5]}
    deck.tallies.axis: {x: [-0.7, 0.7], y: [8, 12], z: [-0.7, 0.7]}
    reference.output.values: 0.8954
  6cm:
    full_only: true
    deck.source.jaws: {x: [-3, 3], y: [-3, 3]}
    deck.tallies.axis: {x: [-0.7, 0.7], y: [8, 12], z: [-0.7, 0.7]}
    reference.output.values: 0.9223
  8cm:
    full_only: true
    deck.source.jaws: {x: [-4, 4], y: [-4, 4]}
    deck.tallies.axis: {x: [-1.2, 1.2], y: [8, 12], z: [-1.2, 1.2]}
    reference.output.values: 0.9643
  12cm:
    full_only: true
    deck.source.jaws: {x: [-6, 6], y: [-6, 6]}
    deck.tallies.axis: {x: [-1.2, 1.2], y: [8, 12], z: [-1.2, 1.2]}
    reference.output.values: 1.0282
  14cm:
    full_only: true
    deck.source.jaws: {x: [-7, 7], y: [-7, 7]}
    reference.output.values: 1.0515
  16cm:
    full_only: true
    deck.source.jaws: {x: [-8, 8], y: [-8, 8]}
    reference.output.values: 1.0699
  20cm:
    full_only: true
    deck.source.jaws: {x: [-10, 10], y: [-10, 10]}
    reference.output.values: 1.1018
  24cm:
    full_only: true
    deck.source.jaws: {x: [-12, 12], y: [-12, 12]}
    reference.output.values: 1.1278
  28cm:
    full_only: true
    deck.source.jaws: {x: [-14, 14], y: [-14, 14]}
    reference.output.values: 1.1488
  32cm:
    deck.source.jaws: {x: [-16, 16], y: [-16, 16]}
    reference.output.values: 1.1679
