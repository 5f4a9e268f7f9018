title: Pencil beam of 10 MeV electrons on water
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 1e7}

deck:
  histories: 6e4
  materials:
    water: {density: 1, mean_excitation: 78 eV, mass_fractions: {H: 0.1118985, O: 0.8881015}}
  geometry:
    grid:
      x: &rings [-50, -3, -2, -1, -0.5, -0.25, 0.25, 0.5, 1, 2, 3, 50]
      y: *rings
      z: {from: 0, to: 6, bins: 40}
    fill: water
  source: {particle: electron, energy: 10 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 160,000 histories, with a range cut of 100 um
  depth:
    tally: energy
    along: z
    tolerance: 2%
    of_peak: true
    local_tolerance: 5%
    values: [0.27, 0.28376, 0.29073, 0.29765, 0.3027, 0.3079, 0.3134, 0.31941, 0.32606, 0.33172,
      0.3388, 0.34587, 0.35242, 0.36035, 0.36575, 0.37278, 0.37896, 0.38029, 0.37939, 0.37576,
      0.36896, 0.35718, 0.3415, 0.32189, 0.29702, 0.26797, 0.23585, 0.20145, 0.16506, 0.13093,
      0.096734, 0.066908, 0.042128, 0.024401, 0.012436, 0.0060373, 0.0029678, 0.0020492, 0.0018062,
      0.001694]
    errors: [0.00027, 0.00034, 0.00038, 0.00041, 0.00044, 0.00045, 0.00048, 0.00051, 0.00054,
      0.00056, 0.0006, 0.00063, 0.00066, 0.0007, 0.00073, 0.00077, 0.00081, 0.00083, 0.00085,
      0.00088, 0.00089, 0.0009, 0.00091, 0.00091, 0.00089, 0.00087, 0.00084, 0.0008, 0.00074,
      0.00067, 0.00059, 0.00049, 0.00039, 0.0003, 0.0002, 0.00014, 9e-5, 7.4e-5, 6.8e-5, 6.4e-5]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [3.4588, 1.7291, 2.163, 1.8522, 0.38933, 0.046223]
    errors: [0.0036, 0.0027, 0.0031, 0.0037, 0.0021, 0.00064]
  deposited: {total: deposited, tolerance: 1%, values: 9.63866, errors: 0.00226}
