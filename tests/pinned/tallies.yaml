# Every type of tally and every score, with fluorescence.
histories: 10000
geometry:
  grid:
    x: {from: -3, to: 3, bins: 6}
    y: {from: -3, to: 3, bins: 6}
    z: {from: 0, to: 3, bins: 12}
  fill: pmma
  shapes: [{type: sphere, center: [0, 0, 1], radius: 1, material: copper}]
source: {energy: 100 keV, type: parallel, position: [0, 0, -1], direction: [0, 0, 1], size: [5, 5]}
physics: {electrons: local}
tallies:
  dose: {}
  cut: {score: energy, x: {from: -2.2, to: 2.2, bins: 7}, z: {from: 0.1, to: 2, bins: 5}}
  kerma: {score: kerma}
  air: {type: regions, score: kerma, medium: air}
  spectrum: {score: fluence, z: {from: 0, to: 3, bins: 5}, energy_bins: {from: 0 keV, to: 100 keV, bins: 10}}
  image: {type: detector, center: [0, 0, 8], normal: [0, 0, 1], size: [8, 8], pixels: [32, 32]}
  counts: {type: detector, score: count, center: [0, 0, -2], normal: [0, 0, -1], size: [9, 9], pixels: [1, 1],
           energy_bins: [1 keV, 10 keV, 100 keV]}
