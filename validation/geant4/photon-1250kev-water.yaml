title: Pencil beam of 1.25 MeV photons on water
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 1e8}

deck:
  histories: 1e6
  materials:
    water: {density: 1, mean_excitation: 78 eV, mass_fractions: {H: 0.1118985, O: 0.8881015}}
  geometry:
    grid:
      x: &rings [-50, -15, -8, -4, -2, -0.5, 0.5, 2, 4, 8, 15, 50]
      y: *rings
      z: {from: 0, to: 30, bins: 30}
    fill: water
  source: {particle: photon, energy: 1.25 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 2,400,000 histories, with a range cut of 200 um
  depth:
    tally: energy
    along: z
    tolerance: 2%
    of_peak: true
    local_tolerance: 5%
    values: [0.035636, 0.039747, 0.039432, 0.03882, 0.03785, 0.036946, 0.036095, 0.035161, 0.034237,
      0.033357, 0.032232, 0.031285, 0.030413, 0.029444, 0.028332, 0.027155, 0.026375, 0.02553,
      0.024409, 0.023507, 0.0225, 0.021571, 0.020757, 0.019824, 0.018845, 0.01798, 0.017121,
      0.016243, 0.015324, 0.014153]
    errors: [0.0001, 0.0001, 0.0001, 0.0001, 9.8e-5, 9.6e-5, 9.5e-5, 9.3e-5, 9.1e-5, 8.9e-5, 8.7e-5,
      8.6e-5, 8.4e-5, 8.2e-5, 8.1e-5, 7.8e-5, 7.7e-5, 7.6e-5, 7.4e-5, 7.2e-5, 7.1e-5, 6.9e-5,
      6.8e-5, 6.6e-5, 6.4e-5, 6.3e-5, 6.1e-5, 6e-5, 5.9e-5, 5.7e-5]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.52086, 0.057956, 0.055998, 0.072146, 0.06501, 0.05831]
    errors: [0.00024, 0.00011, 9.9e-5, 0.0001, 8.7e-5, 7.8e-5]
  deposited: {total: deposited, tolerance: 1%, values: 0.830282, errors: 0.000304}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.0425167, errors: 5.48e-5}
