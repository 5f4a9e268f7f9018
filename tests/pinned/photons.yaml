# Photons alone in one medium, on the path that the speed workloads take.
histories: 20000
geometry:
  grid:
    x: {from: -8, to: 8, bins: 16}
    y: {from: -8, to: 8, bins: 16}
    z: {from: 0, to: 16, bins: 16}
  fill: water
source: {energy: 60 keV, type: divergent, position: [0, 0, -100], direction: [0, 0, 1], size: [10, 10], distance: 100}
physics: {electrons: local, photon_cutoff: 5 keV}
