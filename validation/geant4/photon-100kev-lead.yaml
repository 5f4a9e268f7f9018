title: Pencil beam of 100 keV photons on lead
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 1e8}

deck:
  histories: 1.5e6
  materials:
    lead: {density: 11.35, mean_excitation: 823 eV, mass_fractions: {Pb: 1}}
  geometry:
    grid:
      x: &rings [-50, -0.05, -0.02, -0.01, -0.005, -0.002, 0.002, 0.005, 0.01, 0.02, 0.05, 50]
      y: *rings
      z: {from: 0, to: 0.06, bins: 30}
    fill: lead
  source: {particle: photon, energy: 100 keV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 2,000,000 histories, with a range cut of 1 um
  depth:
    tally: energy
    along: z
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.0064606, 0.0064412, 0.0060182, 0.0055746, 0.0051728, 0.0047523, 0.0043705, 0.0040016,
      0.0036522, 0.0033407, 0.0030612, 0.0027862, 0.0025286, 0.0023077, 0.0021033, 0.0019141,
      0.001764, 0.0015918, 0.0014508, 0.0013248, 0.0012014, 0.0011024, 0.00099918, 0.00090122,
      0.00081825, 0.00075321, 0.00067879, 0.00060441, 0.00054497, 0.00046612]
    errors: [1.4e-5, 1.4e-5, 1.4e-5, 1.3e-5, 1.3e-5, 1.3e-5, 1.2e-5, 1.2e-5, 1.1e-5, 1.1e-5, 1e-5,
      9.7e-6, 9.3e-6, 8.9e-6, 8.5e-6, 8.1e-6, 7.8e-6, 7.4e-6, 7.1e-6, 6.8e-6, 6.5e-6, 6.2e-6,
      5.9e-6, 5.6e-6, 5.4e-6, 5.2e-6, 4.9e-6, 4.6e-6, 4.4e-6, 4.1e-6]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.043217, 0.005921, 0.0068846, 0.0086698, 0.010089, 0.0039051]
    errors: [2.5e-5, 1.4e-5, 1.5e-5, 1.7e-5, 1.8e-5, 1.2e-5]
  deposited: {total: deposited, tolerance: 1%, values: 0.0786873, errors: 2.5e-5}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.0147653, errors: 2.15e-5}
