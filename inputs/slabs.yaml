# X-rays through water, bone and water. Run it with `clatter run FILE`.
# Lengths are in cm unless a unit is written. An energy always carries its unit.
title: 100 keV photons through water and bone
histories: 1e6

geometry:
  grid:                             # an axis is {from, to, bins}, or a list of edges
    x: {from: -10, to: 10, bins: 40}
    y: {from: -10, to: 10, bins: 40}
    z: {from: 0, to: 20, bins: 40}
  fill: water                       # `clatter materials` lists the built-in names
  shapes:                           # painted in order: slab, box, sphere or cylinder
    - {type: slab, axis: z, from: 4, to: 6, material: bone}
    - {type: sphere, center: [0, 0, 10], radius: 2, name: target}

source:
  particle: photon
  energy: 100 keV                   # or {spectrum: FILE}
  type: divergent                   # or pencil, parallel, isotropic, volume
  position: [0, 0, -50]
  direction: [0, 0, 1]
  size: [6, 6]                      # the field, as measured
  distance: 50                      # this far from the source

tallies:                            # results are per source particle
  depth:                            # a depth curve in the middle of the beam
    type: mesh
    score: dose
    x: [-2, 2]
    y: [-2, 2]
    z: {from: 0, to: 20, bins: 40}
  dose: {type: mesh, score: dose}   # no axes: every voxel
  regions: {type: regions, score: dose}
