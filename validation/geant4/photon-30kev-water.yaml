title: Pencil beam of 30 keV photons on water
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 1e9}

deck:
  histories: 4e6
  materials:
    water: {density: 1, mean_excitation: 78 eV, mass_fractions: {H: 0.1118985, O: 0.8881015}}
  geometry:
    grid:
      x: &rings [-50, -5, -2, -1, -0.5, -0.1, 0.1, 0.5, 1, 2, 5, 50]
      y: *rings
      z: {from: 0, to: 10, bins: 40}
    fill: water
  source: {particle: photon, energy: 30 keV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 5,000,000 histories, with a range cut of 10 um
  depth:
    tally: energy
    along: z
    tolerance: 1%
    of_peak: true
    local_tolerance: 5%
    values: [0.0015386, 0.0015101, 0.0014599, 0.001404, 0.0013345, 0.0012672, 0.0012028, 0.0011362,
      0.0010704, 0.0010059, 0.00094351, 0.00088611, 0.00083217, 0.00077814, 0.00072878, 0.00067915,
      0.00063552, 0.0005957, 0.00055275, 0.00051612, 0.00047714, 0.00044515, 0.00041588, 0.00038579,
      0.00035892, 0.00033179, 0.0003069, 0.00028549, 0.00026423, 0.00024266, 0.00022564, 0.00020863,
      0.00018949, 0.00017491, 0.00016226, 0.00014755, 0.00013255, 0.00012004, 0.00010675, 9.3831e-5]
    errors: [2.8e-6, 2.8e-6, 2.8e-6, 2.7e-6, 2.7e-6, 2.6e-6, 2.5e-6, 2.5e-6, 2.4e-6, 2.3e-6, 2.2e-6,
      2.2e-6, 2.1e-6, 2e-6, 2e-6, 1.9e-6, 1.9e-6, 1.8e-6, 1.7e-6, 1.7e-6, 1.6e-6, 1.5e-6, 1.5e-6,
      1.4e-6, 1.4e-6, 1.3e-6, 1.3e-6, 1.2e-6, 1.2e-6, 1.2e-6, 1.1e-6, 1.1e-6, 1e-6, 9.7e-7, 9.4e-7,
      9e-7, 8.5e-7, 8.1e-7, 7.6e-7, 7.2e-7]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.012952, 0.0022569, 0.0021075, 0.0028706, 0.0036513, 0.0013145]
    errors: [6.3e-6, 3.4e-6, 3.3e-6, 3.8e-6, 4.2e-6, 2.6e-6]
  deposited: {total: deposited, tolerance: 1%, values: 0.0251531, errors: 4.73e-6}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.00328613, errors: 3.96e-6}
