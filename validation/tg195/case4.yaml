# Values are the means of the report's four codes. Each error is half the largest that one of them
# gave, which bounds the error of their mean.
# The report turns the source about one peripheral rod. Here the source stays, and a rod lies at each
# of the 36 angles, which is the same by symmetry. A rod's energy is its dose times the mass of a
# true cylinder, 9.3462 g, as its voxels only approximate one.
title: "TG-195 case 4: a CT fan beam on a PMMA cylinder"
origin: I. Sechopoulos et al., report of AAPM Task Group 195, Med. Phys. 42, 5679 (2015)
tolerance: 2%
full: {deck.histories: 5e9}

deck:
  histories: 3e6
  materials:
    air: {density: 0.001205, mass_fractions: {C: 0.000124, N: 0.755268, O: 0.231781, Ar: 0.012827}}
    pmma: {density: 1.19, mass_fractions: {H: 0.080541, C: 0.599846, O: 0.319613}}
  geometry:
    grid:
      x: {from: -16, to: 16, bins: 640}
      y: {from: -16, to: 16, bins: 640}
      z: [-150, -5, 5, 150]
    fill: air
    shapes:
      - {type: cylinder, axis: z, center: [0, 0, 0], radius: 16, length: 300, material: pmma}
      - {type: cylinder, axis: z, center: [0, 0, 0], radius: 0.5, length: 10, name: centre}
      - {type: cylinder, axis: z, center: [-15, 0, 0], radius: 0.5, length: 10, name: 0 deg}
      - {type: cylinder, axis: z, center: [-14.772, -2.605, 0], radius: 0.5, length: 10, name: 10 deg}
      - {type: cylinder, axis: z, center: [-14.095, -5.13, 0], radius: 0.5, length: 10, name: 20 deg}
      - {type: cylinder, axis: z, center: [-12.99, -7.5, 0], radius: 0.5, length: 10, name: 30 deg}
      - {type: cylinder, axis: z, center: [-11.491, -9.642, 0], radius: 0.5, length: 10, name: 40 deg}
      - {type: cylinder, axis: z, center: [-9.642, -11.491, 0], radius: 0.5, length: 10, name: 50 deg}
      - {type: cylinder, axis: z, center: [-7.5, -12.99, 0], radius: 0.5, length: 10, name: 60 deg}
      - {type: cylinder, axis: z, center: [-5.13, -14.095, 0], radius: 0.5, length: 10, name: 70 deg}
      - {type: cylinder, axis: z, center: [-2.605, -14.772, 0], radius: 0.5, length: 10, name: 80 deg}
      - {type: cylinder, axis: z, center: [0, -15, 0], radius: 0.5, length: 10, name: 90 deg}
      - {type: cylinder, axis: z, center: [2.605, -14.772, 0], radius: 0.5, length: 10, name: 100 deg}
      - {type: cylinder, axis: z, center: [5.13, -14.095, 0], radius: 0.5, length: 10, name: 110 deg}
      - {type: cylinder, axis: z, center: [7.5, -12.99, 0], radius: 0.5, length: 10, name: 120 deg}
      - {type: cylinder, axis: z, center: [9.642, -11.491, 0], radius: 0.5, length: 10, name: 130 deg}
      - {type: cylinder, axis: z, center: [11.491, -9.642, 0], radius: 0.5, length: 10, name: 140 deg}
      - {type: cylinder, axis: z, center: [12.99, -7.5, 0], radius: 0.5, length: 10, name: 150 deg}
      - {type: cylinder, axis: z, center: [14.095, -5.13, 0], radius: 0.5, length: 10, name: 160 deg}
      - {type: cylinder, axis: z, center: [14.772, -2.605, 0], radius: 0.5, length: 10, name: 170 deg}
      - {type: cylinder, axis: z, center: [15, 0, 0], radius: 0.5, length: 10, name: 180 deg}
      - {type: cylinder, axis: z, center: [14.772, 2.605, 0], radius: 0.5, length: 10, name: 190 deg}
      - {type: cylinder, axis: z, center: [14.095, 5.13, 0], radius: 0.5, length: 10, name: 200 deg}
      - {type: cylinder, axis: z, center: [12.99, 7.5, 0], radius: 0.5, length: 10, name: 210 deg}
      - {type: cylinder, axis: z, center: [11.491, 9.642, 0], radius: 0.5, length: 10, name: 220 deg}
      - {type: cylinder, axis: z, center: [9.642, 11.491, 0], radius: 0.5, length: 10, name: 230 deg}
      - {type: cylinder, axis: z, center: [7.5, 12.99, 0], radius: 0.5, length: 10, name: 240 deg}
      - {type: cylinder, axis: z, center: [5.13, 14.095, 0], radius: 0.5, length: 10, name: 250 deg}
      - {type: cylinder, axis: z, center: [2.605, 14.772, 0], radius: 0.5, length: 10, name: 260 deg}
      - {type: cylinder, axis: z, center: [0, 15, 0], radius: 0.5, length: 10, name: 270 deg}
      - {type: cylinder, axis: z, center: [-2.605, 14.772, 0], radius: 0.5, length: 10, name: 280 deg}
      - {type: cylinder, axis: z, center: [-5.13, 14.095, 0], radius: 0.5, length: 10, name: 290 deg}
      - {type: cylinder, axis: z, center: [-7.5, 12.99, 0], radius: 0.5, length: 10, name: 300 deg}
      - {type: cylinder, axis: z, center: [-9.642, 11.491, 0], radius: 0.5, length: 10, name: 310 deg}
      - {type: cylinder, axis: z, center: [-11.491, 9.642, 0], radius: 0.5, length: 10, name: 320 deg}
      - {type: cylinder, axis: z, center: [-12.99, 7.5, 0], radius: 0.5, length: 10, name: 330 deg}
      - {type: cylinder, axis: z, center: [-14.095, 5.13, 0], radius: 0.5, length: 10, name: 340 deg}
      - {type: cylinder, axis: z, center: [-14.772, 2.605, 0], radius: 0.5, length: 10, name: 350 deg}
    surround: {material: air, from: [-200, -200, -200], to: [200, 200, 200]}
  source: {type: divergent, position: [-60, 0, 0], direction: [1, 0, 0], distance: 60}
  tallies:
    slices: {type: mesh, score: energy, z: [-0.5, 0.5, 1.5, 2.5, 3.5]}
    rods: {type: regions, score: dose}

reference:
  slices: {tally: slices, along: z, factor: 1e6, unit: eV}
  centre: {full_only: true, tally: rods, where: {region: centre}, factor: 5.83346e16, unit: eV}
  periphery:
    full_only: true
    tally: rods
    along: region
    where: &periphery
      region: [0 deg, 10 deg, 20 deg, 30 deg, 40 deg, 50 deg, 60 deg, 70 deg, 80 deg, 90 deg,
        100 deg, 110 deg, 120 deg, 130 deg, 140 deg, 150 deg, 160 deg, 170 deg, 180 deg, 190 deg,
        200 deg, 210 deg, 220 deg, 230 deg, 240 deg, 250 deg, 260 deg, 270 deg, 280 deg, 290 deg,
        300 deg, 310 deg, 320 deg, 330 deg, 340 deg, 350 deg]
    factor: 5.83346e16
    unit: eV
  mean of periphery: {tally: rods, where: *periphery, factor: 1.62041e15, unit: eV}

variants:
  mono:
    deck.source.energy: 56.4 keV
    variants:
      10mm:
        deck.source.size: [32, 1]
        reference.slices.values: [11592, 2576.7, 1766.8, 1330.5]
        reference.slices.relative_errors: [0.0013, 0.0028, 0.0034, 0.0039]
        reference.centre.values: 12.141
        reference.mean of periphery.values: 35.242
        reference.periphery.values: [101.29, 99.802, 96.109, 89.966, 81.37, 70.542, 56.283, 38.128,
          22.349, 12.167, 6.5158, 3.6435, 2.1804, 1.4138, 0.98437, 0.75102, 0.61658, 0.54522,
          0.52163, 0.54516, 0.61644, 0.75019, 0.99149, 1.4138, 2.1749, 3.63, 6.5142, 12.201, 22.287,
          38.146, 56.287, 70.642, 81.425, 89.82, 96.17, 99.924]
        reference.periphery.relative_errors: [0.0014, 0.0017, 0.0017, 0.0018, 0.0019, 0.0021,
          0.0023, 0.0027, 0.0036, 0.005, 0.005, 0.005, 0.0049, 0.005, 0.005, 0.005, 0.005, 0.0055,
          0.006, 0.006, 0.0055, 0.005, 0.005, 0.005, 0.0049, 0.005, 0.0049, 0.005, 0.0036, 0.0027,
          0.0022, 0.002, 0.0019, 0.0018, 0.0018, 0.0017]
      80mm:
        deck.source.size: [32, 8]
        reference.slices.values: [3380.4, 3332.6, 3176.4, 2559.6]
        reference.slices.relative_errors: [0.0014, 0.0014, 0.0015, 0.0017]
        reference.centre.values: 11.621
        reference.mean of periphery.values: 34.589
        reference.periphery.values: [99.665, 98.3, 94.509, 88.486, 80.111, 69.261, 55.124, 37.235,
          21.754, 11.767, 6.2698, 3.4602, 2.0738, 1.3435, 0.94543, 0.71715, 0.58643, 0.52294,
          0.49997, 0.52255, 0.58755, 0.7199, 0.94029, 1.3461, 2.0728, 3.4741, 6.2372, 11.797,
          21.734, 37.282, 55.185, 69.259, 80.036, 88.397, 94.64, 98.333]
        reference.periphery.relative_errors: [0.0012, 0.0017, 0.0017, 0.0018, 0.0019, 0.0019,
          0.0022, 0.0027, 0.0034, 0.0047, 0.005, 0.005, 0.0049, 0.0049, 0.005, 0.005, 0.005, 0.0055,
          0.0055, 0.0055, 0.005, 0.0049, 0.0049, 0.0049, 0.0049, 0.0049, 0.0049, 0.0046, 0.0034,
          0.0027, 0.0022, 0.0019, 0.0018, 0.0018, 0.0017, 0.0017]
  120kvp:
    deck.source.energy: {spectrum: $DATA/spectra/w_120kvp.csv, unit: keV, values: per_bin}
    variants:
      10mm:
        deck.source.size: [32, 1]
        reference.slices.values: [13137, 2585.5, 1706.9, 1250.6]
        reference.slices.relative_errors: [0.0012, 0.0027, 0.0034, 0.004]
        reference.centre.values: 11.382
        reference.mean of periphery.values: 39.761
        reference.periphery.values: [116.79, 115.31, 110.53, 103.15, 92.989, 79.716, 62.571, 40.921,
          22.966, 12.169, 6.4216, 3.5657, 2.161, 1.4182, 1.0147, 0.78039, 0.64618, 0.57636, 0.5596,
          0.57766, 0.64865, 0.77628, 1.0085, 1.4121, 2.1584, 3.5779, 6.4296, 12.171, 23.039, 40.927,
          62.451, 79.76, 93.075, 103.27, 110.59, 115.27]
        reference.periphery.relative_errors: [0.0013, 0.0015, 0.0015, 0.0016, 0.0017, 0.0018,
          0.0021, 0.0026, 0.0035, 0.0046, 0.0049, 0.005, 0.005, 0.005, 0.005, 0.0049, 0.005, 0.0055,
          0.0055, 0.0055, 0.005, 0.005, 0.005, 0.005, 0.0049, 0.0049, 0.0049, 0.0045, 0.0035,
          0.0026, 0.0021, 0.0018, 0.0017, 0.0016, 0.0015, 0.0015]
      80mm:
        deck.source.size: [32, 8]
        reference.slices.values: [3586.6, 3537.8, 3379, 2672.2]
        reference.slices.relative_errors: [0.0014, 0.0014, 0.0014, 0.0016]
        reference.centre.values: 10.89
        reference.mean of periphery.values: 39.114
        reference.periphery.values: [115.34, 113.76, 109.17, 101.71, 91.563, 78.391, 61.388, 40.086,
          22.471, 11.782, 6.1455, 3.4222, 2.056, 1.3532, 0.96088, 0.74381, 0.61922, 0.55458,
          0.53094, 0.55428, 0.62199, 0.74445, 0.9648, 1.3482, 2.0611, 3.4154, 6.1553, 11.785,
          22.462, 40.137, 61.426, 78.329, 91.481, 101.61, 109.1, 113.84]
        reference.periphery.relative_errors: [0.0013, 0.0015, 0.0015, 0.0015, 0.0017, 0.0018,
          0.0021, 0.0025, 0.0034, 0.0047, 0.0049, 0.005, 0.0049, 0.0048, 0.005, 0.005, 0.0049,
          0.005, 0.005, 0.005, 0.0049, 0.0049, 0.005, 0.0049, 0.0049, 0.005, 0.005, 0.0047, 0.0034,
          0.0025, 0.0021, 0.0018, 0.0017, 0.0016, 0.0015, 0.0015]
