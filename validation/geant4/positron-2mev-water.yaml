title: Pencil beam of 2 MeV positrons on water
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 2e7}

deck:
  histories: 1e5
  materials:
    water: {density: 1, mean_excitation: 78 eV, mass_fractions: {H: 0.1118985, O: 0.8881015}}
  geometry:
    grid:
      x: &rings [-50, -1, -0.5, -0.25, -0.1, -0.05, 0.05, 0.1, 0.25, 0.5, 1, 50]
      y: *rings
      z: {from: 0, to: 1.2, bins: 40}
    fill: water
  source: {particle: positron, energy: 2 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 180,000 histories, with a range cut of 20 um
  depth:
    tally: energy
    along: z
    tolerance: 2%
    of_peak: true
    local_tolerance: 5%
    values: [0.054061, 0.057629, 0.060325, 0.063233, 0.066345, 0.070041, 0.073571, 0.077119,
      0.08056, 0.084149, 0.087042, 0.08918, 0.09037, 0.090657, 0.090102, 0.088811, 0.087097,
      0.084218, 0.080337, 0.076005, 0.070961, 0.065594, 0.059203, 0.052604, 0.045553, 0.038227,
      0.030639, 0.023785, 0.017623, 0.012477, 0.008235, 0.0053116, 0.0035522, 0.00244, 0.0019442,
      0.0017111, 0.001615, 0.001537, 0.0015319, 0.0013276]
    errors: [8.7e-5, 0.00011, 0.00012, 0.00013, 0.00014, 0.00016, 0.00017, 0.00019, 0.0002, 0.00021,
      0.00022, 0.00023, 0.00024, 0.00024, 0.00024, 0.00025, 0.00025, 0.00025, 0.00024, 0.00024,
      0.00024, 0.00023, 0.00023, 0.00022, 0.00021, 0.00019, 0.00017, 0.00015, 0.00014, 0.00011,
      9.2e-5, 7.3e-5, 6e-5, 4.8e-5, 4.3e-5, 4e-5, 3.9e-5, 3.7e-5, 3.8e-5, 3.5e-5]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.47198, 0.26987, 0.5805, 0.51972, 0.11073, 0.043919]
    errors: [0.00054, 0.0005, 0.00078, 0.0009, 0.00054, 0.00028]
  deposited: {total: deposited, tolerance: 1%, values: 1.99672, errors: 0.000741}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.490196, errors: 0.00057}
