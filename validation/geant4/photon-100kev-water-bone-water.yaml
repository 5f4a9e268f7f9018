title: Pencil beam of 100 keV photons on water, bone, water
origin: Geant4 11.4.2 with G4EmStandardPhysics_option4
full: {deck.histories: 1e9}

deck:
  histories: 2e6
  materials:
    water: {density: 1, mean_excitation: 78 eV, mass_fractions: {H: 0.1118985, O: 0.8881015}}
    bone: {density: 1.92, mean_excitation: 110 eV,
      mass_fractions: {H: 0.034, C: 0.155, N: 0.042, O: 0.435, Na: 0.001, Mg: 0.002, P: 0.103,
        S: 0.003, Ca: 0.225}}
  geometry:
    grid:
      x: &rings [-50, -10, -5, -2, -1, -0.2, 0.2, 1, 2, 5, 10, 50]
      y: *rings
      z: {from: 0, to: 16, bins: 32}
    fill: water
    shapes:
      - {type: slab, axis: z, from: 4, to: 7, material: bone}
  source: {particle: photon, energy: 100 keV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  tallies:
    energy: {type: mesh, score: energy}

reference:  # from 4,000,000 histories, with a range cut of 50 um
  depth:
    tally: energy
    along: z
    tolerance: 1%
    of_peak: true
    local_tolerance: 5%
    values: [0.0019679, 0.0020267, 0.0020278, 0.0020138, 0.0019728, 0.0019155, 0.001839, 0.0017527,
      0.0078483, 0.0068634, 0.0061548, 0.0056211, 0.0052849, 0.0052237, 0.00095279, 0.00093879,
      0.00091084, 0.00088851, 0.0008609, 0.00082285, 0.00079408, 0.00075755, 0.00071773, 0.00068068,
      0.00063852, 0.00060315, 0.00055882, 0.00051799, 0.00047792, 0.00043022, 0.00038478, 0.0003372]
    errors: [3.9e-6, 4e-6, 4e-6, 4e-6, 3.9e-6, 3.9e-6, 3.8e-6, 3.7e-6, 1.1e-5, 1e-5, 9.6e-6, 9.2e-6,
      8.9e-6, 8.8e-6, 2.8e-6, 2.8e-6, 2.7e-6, 2.7e-6, 2.7e-6, 2.6e-6, 2.6e-6, 2.5e-6, 2.4e-6,
      2.4e-6, 2.3e-6, 2.3e-6, 2.2e-6, 2.1e-6, 2e-6, 1.9e-6, 1.8e-6, 1.7e-6]
  rings:
    tally: energy
    along: ring
    tolerance: 3%
    of_peak: true
    local_tolerance: 5%
    values: [0.019512, 0.0069196, 0.0073623, 0.014672, 0.01051, 0.0058097]
    errors: [1.2e-5, 9.5e-6, 9.7e-6, 1.3e-5, 1.2e-5, 9.2e-6]
  deposited: {total: deposited, tolerance: 1%, values: 0.0647856, errors: 1.92e-5}
  backscatter: {total: escaped_z_min, tolerance: 10%, values: 0.0211583, errors: 1.62e-5}
