# Electrons in an endless medium of two densities, with a fixed cut-off.
histories: 2000
materials:
  gas: {base: water, density: 0.01}
geometry:
  grid: {x: [0, 1], y: [0, 1], z: {from: 0, to: 0.4, bins: 4}}
  fill: water
  shapes: [{type: slab, axis: z, from: 0.2, to: 0.4, material: gas}]
  boundary: periodic
source: {particle: electron, energy: 1 MeV, type: volume}
physics: {electron_cutoff: 50 keV, compton: free, rayleigh: false}
