# Photons, electrons and positrons together, through light and heavy media.
histories: 3000
geometry:
  grid:
    x: {from: -4, to: 4, bins: 16}
    y: {from: -4, to: 4, bins: 16}
    z: {from: 0, to: 8, bins: 16}
  fill: water
  shapes:
    - {type: slab, axis: z, from: 1, to: 1.5, material: lead}
    - {type: slab, axis: z, from: 3, to: 6, material: lung}
source:
  - {energy: 10 MeV, type: parallel, position: [0, 0, -1], direction: [0, 0, 1], size: [3, 3], weight: 4}
  - {particle: electron, energy: 6 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  - {particle: positron, energy: 2 MeV, type: isotropic, position: [0, 0, 4]}
tallies:
  dose: {}
  depth: {score: energy, z: {from: 0, to: 8, bins: 11}}
