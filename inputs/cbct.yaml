# A cone-beam scan of a small head. `clatter export cbct.h5 -o stack.mha` writes its line integrals,
# scatter included, with a geometry file for RTK.
title: Cone-beam scan of a head phantom
histories: 2e5
variance_reduction: auto   # traces the primaries, and forces the scatter to the detector

geometry:
  # For a patient: phantom: {file: ct/, ramp: default, center: [0, 0, 0]}
  grid:
    x: {from: -10, to: 10, bins: 50}
    y: {from: -10, to: 10, bins: 50}
    z: {from: -8, to: 8, bins: 40}
  fill: air
  shapes:
    - {type: ellipsoid, center: [0, 0, 0], radii: [7.6, 9.6, 8], material: bone}
    - {type: ellipsoid, center: [0, 0, 0], radii: [7, 9, 7.4], material: water}
    - {type: sphere, center: [3, -2, 2], radius: 1.5, material: bone}

source:
  type: divergent
  energy:
    tube: {voltage: 100 kV, anode: tungsten, angle: 14}
    filters: [[aluminium, 2.7 mm]]
  bowtie: {material: aluminium, thickness: [[0, 2 mm], [2, 5 mm], [4, 15 mm], [8, 28 mm]]}  # by the fan angle
  focal_spot: [0.4 mm, 0.6 mm]
  position: [0, -100, 0]
  direction: [0, 1, 0]
  size: [40, 30]
  distance: 150
  rotation: {axis: z, views: 12}   # 360 for a reconstruction

scale: {charge: 150 mAs}   # of the whole scan

physics: {electrons: local}

tallies:
  primary: &panel
    type: detector
    only: primary
    by: view
    follows_source: true   # it is written where it stands at angle 0
    center: [0, 50, 0]
    normal: [0, 1, 0]
    size: [40, 30]
    pixels: [128, 96]
    absorber: {material: cesium iodide, thickness: 0.6 mm}
    grid: {ratio: 10, strip: 0.036 mm, gap: 0.13 mm, focus: 150}
  scatter: {<<: *panel, only: scatter, pixels: [16, 12]}
  dose: {type: regions, score: kerma}
