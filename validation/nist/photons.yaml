title: Mass attenuation and energy-absorption coefficients
origin: J. H. Hubbell and S. M. Seltzer, NIST Standard Reference Database 126
tolerance: 1%
reference:
  attenuation: {edge_tolerance: 3%}
  energy_absorption: {edge_tolerance: 3%}

variants:
  water:
    material: water
    reference.attenuation.table: photons-water.csv
    reference.energy_absorption.table: photons-water.csv
  air:
    material: air
    reference.attenuation.table: photons-air.csv
    reference.energy_absorption.table: photons-air.csv
  aluminium:
    material: aluminium
    reference.attenuation.table: photons-aluminium.csv
    reference.energy_absorption.table: photons-aluminium.csv
  lead:
    material: lead
    reference.attenuation.table: photons-lead.csv
    reference.energy_absorption.table: photons-lead.csv
  bone:
    material:
      bone:  # cortical, of ICRU Report 44
        density: 1.92
        mass_fractions: {H: 0.034, C: 0.155, N: 0.042, O: 0.435, Na: 0.001, Mg: 0.002, P: 0.103,
          S: 0.003, Ca: 0.225}
    reference.attenuation.table: photons-bone.csv
    reference.energy_absorption.table: photons-bone.csv
