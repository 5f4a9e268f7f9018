title: Pencil beam of 1 MeV electrons on aluminium
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 2e7}

deck:
  histories: 1.6e5
  materials:
    aluminium: {density: 2.699, mean_excitation: 166 eV, mass_fractions: {Al: 1}}
  geometry:
    grid:
      x: &rings [-50, -0.12, -0.08, -0.05, -0.03, -0.015, 0.015, 0.03, 0.05, 0.08, 0.12, 50]
      y: *rings
      z: {from: 0, to: 0.24, bins: 40}
    fill: aluminium
  source: {particle: electron, energy: 1 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 200,000 histories, with a range cut of 5 um
  depth:
    tally: energy
    along: z
    tolerance: 2%
    of_peak: true
    local_tolerance: 5%
    values: [0.029967, 0.035159, 0.040167, 0.044825, 0.049083, 0.052277, 0.054214, 0.055099,
      0.055083, 0.054171, 0.05253, 0.050614, 0.047821, 0.044958, 0.04186, 0.038501, 0.035024,
      0.031341, 0.027992, 0.024198, 0.020495, 0.01691, 0.013795, 0.010791, 0.0081188, 0.0058636,
      0.0040447, 0.002702, 0.0016309, 0.00094045, 0.00050581, 0.0002568, 0.00011628, 4.9636e-5,
      2.8522e-5, 1.4261e-5, 1.3904e-5, 1.412e-5, 8.8232e-6, 1.2122e-5]
    errors: [7e-5, 9.2e-5, 0.00011, 0.00012, 0.00013, 0.00014, 0.00015, 0.00015, 0.00015, 0.00015,
      0.00015, 0.00015, 0.00015, 0.00015, 0.00014, 0.00014, 0.00014, 0.00013, 0.00013, 0.00012,
      0.00011, 0.0001, 9.3e-5, 8.3e-5, 7.2e-5, 6.2e-5, 5.1e-5, 4.2e-5, 3.2e-5, 2.4e-5, 1.8e-5,
      1.3e-5, 8e-6, 5e-6, 3.5e-6, 1.9e-6, 1.8e-6, 1.8e-6, 1.3e-6, 1.9e-6]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.22698, 0.16013, 0.19523, 0.22544, 0.12622, 0.017188]
    errors: [0.00029, 0.0003, 0.00034, 0.00041, 0.0004, 0.00015]
  deposited: {total: deposited, tolerance: 1%, values: 0.951195, errors: 0.000333}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.0443784, errors: 0.000327}
