# Roulette, splitting and points on tracks, with steps that the voxels cannot resolve.
histories: 5000
variance_reduction: {electron_roulette: true, photon_roulette: 0.5 MeV, photon_splitting: 3, track_spacing: 4 mm}
geometry:
  grid: {x: &axis {from: -4, to: 4, bins: 20}, y: *axis, z: *axis}
  fill: air
  shapes: [{type: sphere, center: [0, 0, 0], radius: 3.5, material: water}]
source: {energy: 3 MeV, type: parallel, position: [0, 0, -5], direction: [0, 0, 1], size: [2, 2]}
physics: {electrons: transport}
tallies:
  dose: {}
  kerma: {score: kerma}
