# Lu-177 in a kidney, over all of its decay. For a patient, give a CT and a SPECT image:
#   geometry: {phantom: {file: ct.nii.gz, ramp: default}}
#   source: {type: volume, nuclide: Lu-177, activity: {file: spect.nii.gz, unit: Bq/ml}}
title: Lu-177 in a kidney
histories: 5e5

geometry:
  grid:
    x: {from: -16, to: 16, bins: 80}
    y: {from: -12, to: 12, bins: 60}
    z: {from: -10, to: 10, bins: 50}
  fill: air
  shapes:
    - {type: elliptic_cylinder, axis: z, center: [0, 0, 0], radii: [16, 12], material: soft tissue}
    - {type: cylinder, axis: z, center: [0, 6, 0], radius: 2, material: bone, name: spine}
    - {type: ellipsoid, center: [6, 4, 0], radii: [3, 2.2, 5.5], name: left kidney}
    - {type: ellipsoid, center: [-6, 4, 0], radii: [3, 2.2, 5.5], name: right kidney}

source: {type: volume, region: left kidney, nuclide: Lu-177, activity: 20 MBq}

scale: {time: decay}   # nothing is excreted; or a time, as in 24 h

tallies:
  organs: {type: regions, score: dose}
  dose: {type: mesh, score: dose}
