# The depth dose and a profile of an electron beam in water.
title: 12 MeV electrons in water
histories: 1e5

geometry:
  grid:
    x: {from: -10, to: 10, bins: 50}
    y: {from: -10, to: 10, bins: 50}
    z: {from: 0, to: 8, bins: 40}
  fill: water

source:
  particle: electron
  energy: 12 MeV
  type: parallel
  position: [0, 0, 0]
  direction: [0, 0, 1]
  size: [10, 10]

physics:
  electrons: transport
  electron_cutoff: auto             # follows the voxel size; or an energy such as 200 keV

tallies:
  depth: {type: mesh, score: dose, x: [-2, 2], y: [-2, 2], z: {from: 0, to: 8, bins: 40}}
  profile: {type: mesh, score: dose, x: {from: -10, to: 10, bins: 50}, y: [-2, 2], z: [2, 3]}
