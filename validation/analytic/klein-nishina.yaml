# A beam runs along a thread of water that is too thin to scatter a photon twice. A share
# 1 - exp(-mu L) = 0.50640 scatters, where mu = 0.070603 / cm is Klein and Nishina's.
title: Single Compton scattering of 1 MeV photons
origin: the Klein-Nishina formula, integrated over each bin
tolerance: 1%
full: {deck.histories: 1e9}

deck:
  histories: 1.6e7
  geometry:
    grid: {x: [-0.002, 0.002], y: [-0.002, 0.002], z: [0, 10]}
    fill: water
  source: {energy: 1 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
  physics: {electrons: local, compton: free, rayleigh: false}
  tallies:
    ahead:
      {type: detector, score: count, center: [0, 0, 20], normal: [0, 0, 1], size: [400, 400],
       pixels: [20, 5], energy_bins: [1 keV, 400 keV, 500 keV, 600 keV, 700 keV, 800 keV, 900 keV, 1.1 MeV]}
    behind:
      {type: detector, score: count, center: [0, 0, -10], normal: [0, 0, -1], size: [400, 400],
       pixels: [1, 1], energy_bins: [210 keV, 240 keV, 270 keV, 300 keV]}

reference:
  forward spectrum:
    tally: ahead
    along: energy
    where: {scatter: one_compton, energy: [400 keV, 900 keV]}
    values: [0.055758, 0.052304, 0.052445, 0.054181, 0.05669]
  backward spectrum:
    tally: behind
    along: energy
    where: {scatter: one_compton}
    values: [0.039122, 0.03146, 0.026412]
  angles:
    tally: ahead
    along: u
    where: {scatter: one_compton, u: [-40, 40], v: [-40, 40]}
    values: [0.017463, 0.13841, 0.13841, 0.017463]
