# A compressed breast, 5 cm thick, with the chest wall at x = 0: its mean dose, and its image behind a grid.
title: A mammogram
histories: 3e5
variance_reduction: auto

materials:
  # From G. R. Hammerstein and others, Radiology 130, 485 (1979), with the ash as phosphorus.
  gland: {mass_fractions: {H: 0.102, C: 0.184, N: 0.032, O: 0.677, P: 0.005}, density: 1.04}
  fat: {mass_fractions: {H: 0.112, C: 0.619, N: 0.017, O: 0.251, P: 0.001}, density: 0.93}
  breast: {mixture: {gland: 30%, fat: 70%}}

geometry:
  grid:
    x: {from: 0, to: 10, bins: 50}
    y: {from: -10, to: 10, bins: 100}
    z: {from: 0, to: 5, bins: 25}
  fill: air
  shapes:
    - {type: elliptic_cylinder, axis: z, center: [0, 0, 2.5], radii: [8, 9], material: breast}
    - {type: sphere, center: [4, 2, 2.5], radius: 0.8, material: gland, name: lesion}

source:
  type: divergent
  energy:
    tube: {voltage: 28 kV, anode: molybdenum, angle: 16}
    filters: [[beryllium, 0.8 mm], [molybdenum, 30 um]]
  position: [0, 0, 64.5]
  field: {center: [6, 0, -1.5], normal: [0, 0, -1], size: [12, 22]}

scale: {air_kerma: 8 mGy, at: [4, 0, 5]}   # at the top of the breast

physics: {electrons: local}

tallies:
  primary: &plate
    type: detector
    only: primary
    center: [6, 0, -1.5]
    normal: [0, 0, -1]
    up: [1, 0, 0]           # the strips run along this
    size: [22, 12]
    pixels: [220, 120]
    absorber: {material: selenium, thickness: 0.2 mm}
    grid: {ratio: 5, strip: 0.02 mm, gap: 0.3 mm, interspace: vacuum, focus: 66}
  scatter: {<<: *plate, only: scatter, pixels: [22, 12]}
  dose: {type: regions, regions: [breast], score: dose}
