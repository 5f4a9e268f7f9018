# A radiograph of a plastic block that holds a bone, a cavity and a steel ball. The detector keeps
# unscattered photons apart from scattered ones, which gives the scatter-to-primary ratio.
title: Radiograph of a test object
histories: 5e6

materials:
  acrylic: {formula: C5H8O2, density: 1.19}
  steel: {mass_fractions: {Fe: 70%, Cr: 19%, Ni: 11%}, density: 8}

geometry:
  grid:
    x: {from: -8, to: 8, bins: 80}
    y: {from: -8, to: 8, bins: 80}
    z: {from: 0, to: 10, bins: 50}
  fill: acrylic
  shapes:
    - {type: cylinder, axis: y, center: [-3, 0, 5], radius: 1.5, length: 12, material: bone}
    - {type: box, from: [1, 1, 3], to: [5, 5, 7], material: air}
    - {type: sphere, center: [3, -3, 5], radius: 6.4 mm, material: steel}
  surround: {material: air, from: [-11, -11, -86], to: [11, 11, 16]}   # it holds the detector too

source:
  # A coarse stand-in for an 80 kV tube. For a real one: {spectrum: FILE}, from SpekPy, SpekCalc
  # or a table.
  energy:
    lines: [[25 keV, 14], [35 keV, 30], [45 keV, 25], [55 keV, 18], [65 keV, 10], [75 keV, 3]]
  type: divergent
  position: [0, 0, -85]
  direction: [0, 0, 1]
  size: [18, 18]
  distance: 100

scale: {air_kerma: 2 mGy, at: [0, 0, 0]}   # free in air at the entrance face

tallies:
  image:
    type: detector
    score: energy
    center: [0, 0, 15]
    normal: [0, 0, 1]
    size: [20, 20]
    pixels: [100, 100]
  spectrum:                         # of the photons that reach the middle of the detector
    type: detector
    score: count
    center: [0, 0, 15]
    normal: [0, 0, 1]
    size: [4, 4]
    pixels: [1, 1]
    energy_bins: {from: 0 keV, to: 80 keV, bins: 40}
  regions: {type: regions, score: dose}
