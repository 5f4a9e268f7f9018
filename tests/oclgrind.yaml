# A few histories through much of the kernels, for .ci/run to simulate under Oclgrind.
histories: 40
batches: 2
geometry:
  grid:
    x: {from: -2, to: 2, bins: 16}
    y: {from: -2, to: 2, bins: 16}
    z: {from: 0, to: 4, bins: 20}
  fill: water
  shapes: [{type: slab, axis: z, from: 1, to: 1.6, material: lead}]
  surround: air
source:
  - particle: photon
    energy: {lines: [[100 keV, 1], [3 MeV, 1]]}
    type: divergent
    position: [0, 0, -10]
    direction: [0, 0, 1]
    size: [3, 3]
    distance: 10
    weight: 7
  - {particle: positron, energy: 1 MeV, type: isotropic, position: [0, 0, 0.9], weight: 1}
physics: {electrons: transport, electron_cutoff: 200 keV}
tallies:
  dose: {type: mesh, score: dose}
  kerma: {type: regions, score: kerma}
  image: {type: detector, score: energy, center: [0, 0, 6], normal: [0, 0, 1], size: [8, 8], pixels: [4, 4]}
