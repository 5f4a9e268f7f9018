title: A result of release 1.1
histories: 6000
batch_size: 600
scale: {particles: 1e9}
geometry:
  grid: {x: &axis {from: -2, to: 2, bins: 2}, y: *axis, z: *axis}
  fill: water
  structures: {masks: {half: half.mha}}
source:
  {energy: 60 keV, type: divergent, position: [0, -20, 0], direction: [0, 1, 0], size: [4, 4], distance: 20,
   beamlets: [2, 1], rotation: {axis: z, views: 3}}
physics: {electrons: local}
tallies:
  dose: {}
  organs: {type: structures}
  views: {type: detector, by: view, follows_source: true, center: [0, 5, 0], normal: [0, 1, 0], size: [6, 6], pixels: [3, 2]}
  matrix: {by: beamlet, sparse: {}}
