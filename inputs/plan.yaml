# Three shaped beams of a generic linac on a small synthetic chest. `clatter import` writes such a
# deck for a real plan.
title: Three beams on a tumour in lung
histories: 2e6
variance_reduction: auto
scale: {fractions: 30}
geometry:  # x points to the patient's left, y to the back and z to the head
  grid:
    x: {from: -16, to: 16, bins: 64}
    y: {from: -16, to: 16, bins: 64}
    z: {from: -8, to: 8, bins: 32}
  fill: air
  shapes:
    - {type: cylinder, axis: z, center: [0, 0, 0], radius: 14, material: soft tissue}
    - {type: cylinder, axis: z, center: [6, 0, 0], radius: 5, material: lung}
    - {type: cylinder, axis: z, center: [0, 9, 0], radius: 2, material: bone}
    - {type: sphere, center: [6, 0, 0], radius: 2, material: soft tissue, name: tumour}
source:
  - &beam
    type: linac
    machine: generic  # or a file that describes yours
    mode: 6X
    monitor_units: 80  # in one fraction
    isocenter: [6, 0, 0]
    gantry: 0
    jaws: {x: [-3, 3], y: [-3, 3]}
    leaves: [[-1.2, 1.2], [-2, 2], [-2.4, 2.4], [-2.7, 2.7], [-2.9, 2.9], [-3, 3],
             [-3, 3], [-2.9, 2.9], [-2.7, 2.7], [-2.4, 2.4], [-2, 2], [-1.2, 1.2]]
  - {<<: *beam, gantry: 90}
  - {<<: *beam, gantry: 160}
physics: {photon_cutoff: 10 keV}
tallies:
  dose: {score: dose, medium: water}
  organs: {type: regions, score: dose}
