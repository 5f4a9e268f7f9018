# Collision kerma is the fluence times the energy times the mass energy-absorption coefficient.
title: Air kerma from fluence
origin: fluence times energy times NIST's energy-absorption coefficient of air
tolerance: 1%
full: {deck.histories: 1e8}

deck:
  histories: 1e5
  geometry:
    grid: {x: [-1, 1], y: [-1, 1], z: [0, 1]}
    fill: air
  source: {type: parallel, position: [0, 0, -1], direction: [0, 0, 1], size: [2, 2]}
  physics: {electrons: local}
  tallies:
    fluence: {type: mesh, score: fluence}
    kerma: {type: mesh, score: kerma}

reference:
  fluence: {tally: fluence, values: 0.25}
  kerma over fluence: {tally: kerma, over: {tally: fluence}, unit: Gy cm2}

variants:
  20kev: {deck.source.energy: 20 keV, reference.kerma over fluence.values: 1.727e-12}
  100kev: {deck.source.energy: 100 keV, reference.kerma over fluence.values: 3.725e-13}
  1250kev: {deck.source.energy: 1.25 MeV, reference.kerma over fluence.values: 5.339e-12}
  10mev: {deck.source.energy: 10 MeV, reference.kerma over fluence.values: 2.323e-11}
