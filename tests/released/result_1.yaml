title: A result of version 1
histories: 5000
batch_size: 400
scale: {particles: 1e9}
geometry:
  grid: {x: {from: -2, to: 2, bins: 2}, y: {from: -2, to: 2, bins: 3}, z: {from: 0, to: 4, bins: 4}}
  fill: water
  shapes: [{type: slab, axis: z, from: 1, to: 2, material: bone}]
source: {energy: 60 keV, type: parallel, position: [0, 0, -1], direction: [0, 0, 1], size: [4, 4]}
physics: {electrons: local}
tallies:
  dose: {}
  organs: {type: regions, score: fluence, energy_bins: [0 keV, 50 keV, 60 keV]}
  image: {type: detector, score: count, center: [0, 0, 5], normal: [0, 0, 1], size: [6, 4], pixels: [3, 2]}
