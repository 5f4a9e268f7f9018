# Fitted by `clatter commission`. Open fields say nothing of `leaves`: enter your own.
source_axis_distance: 100
jaw_distances: [40, 32]
leaves:
  distance: 51
  transmission: "1.5%"
  gap: 1.6 mm
  tongue: 0.3 mm
  boundaries: {from: -20, to: 20, bins: 80}
modes:
  6X:
    spectrum:
      top: 6.4707 MeV
      photons: [0.0041, 0.1295, 0.4609, 0.4609, 0.4436, 0.4085, 0.4085, 0.2497, 0.2368, 0.1867, 0.1383, 0.1305, 0.1484, 0.0950, 0.1247, 0.0977, 0.0889, 0.0515, 0.0418, 0.0480, 0.0162, 0.0272, 0.0120, 0.0157]
      iron: -0.96253
    focal_spot: [0.41797, 0.13694]
    fluence:
      - [0, 1]
      - [1, 1.0019]
      - [2, 1.0067]
      - [3, 1.0133]
      - [4, 1.0164]
      - [5, 1.0234]
      - [6.5, 1.0271]
      - [8, 1.0301]
      - [10, 1.0342]
      - [12, 1.0362]
      - [14, 1.0382]
      - [16, 1.0382]
      - [18, 1.0362]
      - [20, 1.0342]
      - [22, 1.0174]
      - [23, 1.0089]
      - [24, 0.5297]
      - [25, 0.050447]
      - [26, 0]
    softening: [[0, 1], [5, 0.95588], [10, 0.86966], [15, 0.79364], [20, 0.73534], [25, 0.70643]]
    head_scatter: {share: 0.092274, distance: 11, width: 3.3139, energy: "60%"}
    electrons: {share: 0.001783, distance: 11, width: 6, energy: 1.8041 MeV}
    photons_per_mu: 1.2032e+09
    backscatter: 0
