title: Stopping powers and CSDA ranges of electrons
origin: NIST's ESTAR, by M. J. Berger and others
tolerance: 1.5%
reference:
  collision_stopping_power: {from: 100 keV}
  radiative_stopping_power: {from: 100 keV, tolerance: 3%}
  range: {from: 100 keV}

variants:
  water:
    material: water
    reference.collision_stopping_power.table: electrons-water.csv
    reference.radiative_stopping_power.table: electrons-water.csv
    reference.range.table: electrons-water.csv
  air:
    material: air
    reference.collision_stopping_power.table: electrons-air.csv
    reference.radiative_stopping_power.table: electrons-air.csv
    reference.range.table: electrons-air.csv
  aluminium:
    material: aluminium
    reference.collision_stopping_power.table: electrons-aluminium.csv
    reference.radiative_stopping_power.table: electrons-aluminium.csv
    reference.range.table: electrons-aluminium.csv
  lead:
    material: lead
    reference.collision_stopping_power.table: electrons-lead.csv
    reference.radiative_stopping_power.table: electrons-lead.csv
    reference.range.table: electrons-lead.csv
