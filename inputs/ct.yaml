# One turn of a CT fan beam about a 32 cm acrylic cylinder, with the dose in two 10 cm rods where
# pencil chambers would sit. There is no bow-tie filter.
title: CT fan beam on a body phantom
histories: 5e5

materials:
  acrylic: {formula: C5H8O2, density: 1.19}

geometry:
  # For a patient, put these in place of grid, fill and shapes:
  #   phantom: {file: ct.nii.gz, ramp: default}
  #   regions: {file: organs.nii.gz, names: {1: spleen, 5: liver}}
  grid:
    x: {from: -16, to: 16, bins: 128}
    y: {from: -16, to: 16, bins: 128}
    z: {from: -7.5, to: 7.5, bins: 30}
  fill: air
  shapes:
    - {type: cylinder, axis: z, center: [0, 0, 0], radius: 16, material: acrylic}
    # A shape without a material only names its voxels.
    - {type: cylinder, axis: z, center: [0, 0, 0], radius: 0.57, length: 10, name: centre}
    - {type: cylinder, axis: z, center: [0, 15, 0], radius: 0.57, length: 10, name: periphery}
  surround: air

source:
  energy: 60 keV                    # near the mean of a 120 kV beam; or {spectrum: FILE}
  type: divergent
  position: [0, -60, 0]
  direction: [0, 1, 0]
  size: [36, 4]                     # across the fan and along z, at the axis
  distance: 60
  rotation: {axis: z, center: [0, 0, 0], from: 0, to: 360}   # add `views: 36` for steps

scale: {air_kerma: 20 mGy, at: [0, 0, 0]}   # free in air on the axis, for the whole turn

tallies:
  rods: {type: regions, score: kerma, medium: air}
  map: {type: mesh, score: kerma}   # as dose here, and far less noisy in the air
