# The CT dose index of a 32 cm body phantom: air kerma along two 10 cm rods, for one turn. The beam
# is 4 cm wide, so CTDI100 is 10 / 4 times each rod's mean.
title: CTDI in a body phantom
histories: 1e6

materials:
  acrylic: {formula: C5H8O2, density: 1.19}

geometry:
  grid:
    x: {from: -16, to: 16, bins: 128}
    y: {from: -16, to: 16, bins: 128}
    z: {from: -7.5, to: 7.5, bins: 30}
  fill: air
  shapes:
    - {type: cylinder, axis: z, center: [0, 0, 0], radius: 16, material: acrylic}
    - {type: cylinder, axis: z, center: [0, 0, 0], radius: 0.57, length: 10, name: centre}
    - {type: cylinder, axis: z, center: [0, 15, 0], radius: 0.57, length: 10, name: periphery}
  surround: air

source:
  type: divergent
  energy:
    tube: {voltage: 120 kV, anode: tungsten, angle: 7}
    filters: [[aluminium, 6 mm]]
  bowtie: {material: aluminium, thickness: [[0, 2 mm], [5, 4 mm], [10, 12 mm], [18, 33 mm], [26, 37 mm]]}
  position: [0, -57, 0]
  direction: [0, 1, 0]
  size: [50, 4]
  distance: 57
  rotation: {axis: z}

scale: {charge: 100 mAs}   # or what you measured in a rod: {tally: NAME, value: 5 mGy}

physics: {electrons: local}

tallies:
  rods: {type: regions, regions: [centre, periphery], score: kerma, medium: air}
