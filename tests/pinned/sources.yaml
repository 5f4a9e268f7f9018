# Every type of source, in an uneven grid with a surround, and the bound Compton model.
histories: 20000
geometry:
  grid: {x: [-4, -1, 0, 4], y: {from: -4, to: 4, bins: 4}, z: [0, 0.5, 2, 6]}
  fill: water
  shapes: [{type: slab, axis: z, from: 0.5, to: 2, material: bone}]
  surround: air
source:
  - {energy: 40 keV, type: pencil, position: [0.1, 0, -3], direction: [0, 0.1, 1]}
  - {energy: {lines: [[30 keV, 1], [90 keV, 2]]}, type: parallel, position: [0, 0, 9], direction: [0, 0, -1], radius: 2}
  - {energy: 70 keV, type: divergent, position: [0, -20, 3], direction: [0, 1, 0], size: [6, 2], distance: 20,
     rotation: {axis: z, views: 5}, weight: 3}
  - {energy: 50 keV, type: divergent, position: [0, 0, -1], direction: [0, 0, 1], radius: 30, distance: 1}
  - {energy: 80 keV, type: isotropic, position: [1, 1, 1], rotation: {axis: y, from: 10, to: 50}}
  - {energy: 25 keV, type: volume, region: bone}
physics: {electrons: local, compton: bound}
tallies:
  dose: {}
  regions: {type: regions, score: energy}
