title: Pencil beam of 10 MeV photons on lead
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 2e7}

deck:
  histories: 5e5
  materials:
    lead: {density: 11.35, mean_excitation: 823 eV, mass_fractions: {Pb: 1}}
  geometry:
    grid:
      x: &rings [-50, -3, -1.2, -0.6, -0.3, -0.15, 0.15, 0.3, 0.6, 1.2, 3, 50]
      y: *rings
      z: {from: 0, to: 6, bins: 30}
    fill: lead
  source: {particle: photon, energy: 10 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 750,000 histories, with a range cut of 100 um
  depth:
    tally: energy
    along: z
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.55281, 0.79271, 0.74304, 0.68966, 0.63145, 0.58059, 0.52891, 0.48208, 0.44192,
      0.40261, 0.36543, 0.33092, 0.30103, 0.27361, 0.24955, 0.22775, 0.2054, 0.18672, 0.16772,
      0.15288, 0.13983, 0.12556, 0.11272, 0.10391, 0.094967, 0.085552, 0.07625, 0.068337, 0.061068,
      0.051159]
    errors: [0.002, 0.0022, 0.0021, 0.0021, 0.0019, 0.0019, 0.0018, 0.0017, 0.0016, 0.0015, 0.0015,
      0.0014, 0.0013, 0.0013, 0.0012, 0.0011, 0.0011, 0.001, 0.00097, 0.00093, 0.00089, 0.00084,
      0.00079, 0.00076, 0.00072, 0.00069, 0.00065, 0.00061, 0.00059, 0.00053]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [6.4828, 1.0052, 0.59551, 0.55992, 0.45574, 0.12694]
    errors: [0.0026, 0.0016, 0.001, 0.001, 0.00097, 0.00058]
  deposited: {total: deposited, tolerance: 1%, values: 9.22615, errors: 0.00235}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.198513, errors: 0.000678}
