title: A point source in vacuum
origin: the inverse-square law
tolerance: 1%
full: {deck.histories: 1e9}

deck:
  geometry:
    grid: {x: [-1, 1], y: [-1, 1], z: {from: 10, to: 40, bins: 6}}
    fill: vacuum
  source: {energy: 60 keV, position: [0, 0, 0]}

variants:
  # The mean of 1 / (Omega r^2) over each voxel, where the beam's solid angle Omega is 0.153884.
  fluence:
    deck.histories: 8e6
    deck.source.type: divergent
    deck.source.field: {center: [0, 0, 10], normal: [0, 0, 1], size: [4, 4]}
    deck.tallies.fluence: {type: mesh, score: fluence}
    reference.fluence:
      tally: fluence
      along: z
      values: [0.043121, 0.021612, 0.012979, 0.0086568, 0.006185, 0.0046395]

  # The solid angle of each strip of a plane, over 4 pi.
  isotropic:
    deck.histories: 2.5e7
    deck.source.type: isotropic
    deck.tallies.plane:
      {type: detector, score: count, center: [0, 0, 5], normal: [0, 0, 1], size: [40, 40], pixels: [8, 1]}
    reference.strips:
      tally: plane
      along: u
      values: [0.0090878, 0.018843, 0.046892, 0.12032, 0.12032, 0.046892, 0.018843, 0.0090878]
