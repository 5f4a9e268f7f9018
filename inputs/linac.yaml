# A megavoltage photon beam through a chest wall and a lung that holds a tumour. Electrons are
# followed, so the dose builds up under the skin and drops in the lung, unlike the kerma.
title: 6 MV photons on a tumour in lung
histories: 1e8                      # the most that may run: `stop` ends it sooner
stop: {relative_error: 2%, tally: depth, time: 1 min}

geometry:
  grid:
    x: {from: -10, to: 10, bins: 80}
    y: {from: -10, to: 10, bins: 80}
    z: {from: 0, to: 20, bins: 80}
  fill: water
  shapes:
    - {type: slab, axis: z, from: 4, to: 14, material: lung}
    - {type: sphere, center: [0, 0, 9], radius: 1.5, material: water, name: tumour}

source:
  particle: photon
  # A coarse stand-in for a 6 MV beam. For a real one: {spectrum: FILE}, such as an EGSnrc
  # .spectrum.
  energy:
    lines: [[0.5 MeV, 26], [1.5 MeV, 38], [2.5 MeV, 17], [3.5 MeV, 11], [4.5 MeV, 6], [5.5 MeV, 2]]
  type: divergent
  position: [0, 0, -100]
  direction: [0, 0, 1]
  size: [5, 5]
  distance: 100

physics: {electrons: transport, photon_cutoff: 10 keV}

tallies:
  depth: {type: mesh, score: dose, x: [-1, 1], y: [-1, 1], z: {from: 0, to: 20, bins: 80}}
  kerma: {type: mesh, score: kerma, x: [-1, 1], y: [-1, 1], z: {from: 0, to: 20, bins: 80}}
  dose: {type: mesh, score: dose}
  regions: {type: regions, score: dose}
