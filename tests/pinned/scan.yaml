# A detector that turns, with traced primaries and forced scatter.
histories: 5000
variance_reduction: auto
geometry:
  grid: {x: &axis {from: -4, to: 4, bins: 8}, y: *axis, z: *axis}
  fill: air
  shapes: [{type: sphere, center: [0, 0, 0], radius: 3.5, material: water}]
source:
  energy: {tube: {voltage: 80 kV}, filters: [[aluminium, 2 mm]]}
  type: divergent
  position: [0, -30, 0]
  direction: [0, 1, 0]
  size: [12, 12]
  distance: 45
  rotation: {axis: z, views: 3}
physics: {electrons: local}
tallies:
  primary: &panel {type: detector, only: primary, by: view, follows_source: true, center: [0, 15, 0], normal: [0, 1, 0],
                   size: [12, 12], pixels: [32, 32]}
  scatter: {<<: *panel, only: scatter}
