# Values are the means of the report's four codes. Each error is half the largest that one of them
# gave, which bounds the error of their mean.
title: "TG-195 case 5: a CT fan beam on a voxelised torso"
origin: I. Sechopoulos et al., report of AAPM Task Group 195, Med. Phys. 42, 5679 (2015)
tolerance: 3%
full: {deck.histories: 2e9}

deck:
  histories: 1e6
  materials:
    air: {density: 0.001205, mass_fractions: {C: 0.000124, N: 0.755268, O: 0.231781, Ar: 0.012827}}
    cushion foam: {density: 0.075, mass_fractions: {H: 0.078, C: 0.647, N: 0.084, O: 0.191}}
    carbon fiber: {density: 1.2, mass_fractions: {C: 1}}
    soft tissue: {density: 1.03,
      mass_fractions: {H: 0.105, C: 0.256, N: 0.027, O: 0.602, Na: 0.001, P: 0.002, S: 0.003,
        Cl: 0.002, K: 0.002}}
    heart: {density: 1.05,
      mass_fractions: {H: 0.104, C: 0.139, N: 0.029, O: 0.718, Na: 0.001, P: 0.002, S: 0.002,
        Cl: 0.002, K: 0.003}}
    lung: {density: 0.26,
      mass_fractions: {H: 0.103, C: 0.105, N: 0.031, O: 0.749, Na: 0.002, P: 0.002, S: 0.003,
        Cl: 0.003, K: 0.002}}
    liver: {density: 1.06,
      mass_fractions: {H: 0.102, C: 0.139, N: 0.03, O: 0.716, Na: 0.002, P: 0.003, S: 0.003,
        Cl: 0.002, K: 0.003}}
    spleen: {density: 1.06,
      mass_fractions: {H: 0.103, C: 0.113, N: 0.032, O: 0.741, Na: 0.001, P: 0.003, S: 0.002,
        Cl: 0.002, K: 0.003}}
    stomach: {density: 1.03,
      mass_fractions: {H: 0.106, C: 0.115, N: 0.022, O: 0.751, Na: 0.001, P: 0.001, S: 0.001,
        Cl: 0.002, K: 0.001}}
    pancreas: {density: 1.04,
      mass_fractions: {H: 0.106, C: 0.169, N: 0.022, O: 0.694, Na: 0.002, P: 0.002, S: 0.001,
        Cl: 0.002, K: 0.002}}
    thyroid: {density: 1.05,
      mass_fractions: {H: 0.104, C: 0.119, N: 0.024, O: 0.745, Na: 0.002, P: 0.001, S: 0.001,
        Cl: 0.002, K: 0.001, I: 0.001}}
    skin: {density: 1.09,
      mass_fractions: {H: 0.1, C: 0.204, N: 0.042, O: 0.645, Na: 0.002, P: 0.001, S: 0.002,
        Cl: 0.003, K: 0.001}}
    breast: {density: 0.93,
      mass_fractions: {H: 0.112, C: 0.619, N: 0.017, O: 0.251, P: 0.00025, S: 0.00025, K: 0.00025,
        Ca: 0.00025}}
    cortical bone: {density: 1.92,
      mass_fractions: {H: 0.034, C: 0.155, N: 0.042, O: 0.435, Na: 0.001, Mg: 0.002, P: 0.103,
        S: 0.003, Ca: 0.225}}
  geometry:
    phantom:
      file: $DATA/case5_phantom.mhd
      labels:
        0: air
        1: cushion foam
        2: carbon fiber
        3: soft tissue
        4: heart
        5: lung
        6: liver
        7: {material: soft tissue, name: gallbladder}
        8: spleen
        9: stomach
        10: {material: stomach, name: large intestine}
        11: pancreas
        12: {material: soft tissue, name: adrenal}
        13: thyroid
        14: {material: soft tissue, name: thymus}
        15: {material: stomach, name: small intestine}
        16: {material: stomach, name: esophagus}
        17: skin
        18: breast
        19: cortical bone
    surround: {material: air, from: [-200, -200, -200], to: [200, 200, 200]}
  source:
    type: divergent
    position: [0, -60, 0]
    direction: [0, 1, 0]
    distance: 60
    size: [50, 1]
    rotation: {axis: z, center: [0, 0, 0]}  # the report's angles run clockwise
  tallies:
    energy: {type: regions, score: energy}

reference:
  organs:
    full_only: true
    tally: energy
    along: region
    where: &organs
      region: [soft tissue, heart, lung, liver, gallbladder, spleen, stomach, large intestine,
        pancreas, adrenal, thyroid, thymus, small intestine, esophagus, skin, breast, cortical bone]
    factor: 1e6
    unit: eV
  body: {tally: energy, where: *organs, factor: 1e6, unit: eV, tolerance: 0.5%}  # their sum

variants:
  mono:
    deck.source.energy: 56.4 keV
    variants:
      0deg:
        deck.source.rotation.angle: 0
        reference.body.values: 26158
        reference.organs.values: [11574, 3086.4, 1301.2, 679.47, 6.3669, 17.572, 134.4, 16.729,
          8.7924, 0.15267, 1.7425, 44.222, 10.719, 36.896, 456.36, 21.68, 8761.2]
        reference.organs.relative_errors: [0.0001, 0.00015, 0.00025, 0.00035, 0.0032, 0.002,
          0.00075, 0.002, 0.0027, 0.021, 0.0065, 0.0013, 0.0025, 0.0014, 0.0004, 0.0016, 0.0001]
      45deg:
        deck.source.rotation.angle: -45
        reference.body.values: 23741
        reference.organs.values: [11761, 1932, 1045.7, 683.63, 6.328, 9.9118, 82.981, 9.2245,
          6.1822, 0.13007, 1.4723, 36.387, 7.6443, 33.457, 437.27, 17.972, 7669.3]
        reference.organs.relative_errors: [0.0001, 0.0002, 0.00025, 0.00035, 0.0032, 0.0027,
          0.00095, 0.0027, 0.0033, 0.022, 0.007, 0.0014, 0.0029, 0.0014, 0.0004, 0.0018, 0.0001]
      90deg:
        deck.source.rotation.angle: -90
        reference.body.values: 17938
        reference.organs.values: [9975.2, 786.73, 679.42, 495.34, 3.9436, 6.2747, 36.213, 3.1452,
          3.1462, 0.10155, 1.0565, 16.899, 3.3795, 23.031, 285.87, 6.7957, 5611.5]
        reference.organs.relative_errors: [0.0001, 0.0003, 0.00035, 0.0004, 0.0042, 0.0034, 0.0014,
          0.0046, 0.0046, 0.025, 0.008, 0.002, 0.0044, 0.0017, 0.0005, 0.0029, 0.00015]
      135deg:
        deck.source.rotation.angle: -135
        reference.body.values: 20357
        reference.organs.values: [9581.7, 765.35, 755.18, 421.94, 2.6246, 18.052, 58.051, 5.0696,
          4.3812, 0.14632, 1.2674, 12.026, 3.6128, 26.356, 189.37, 2.0673, 8510.1]
        reference.organs.relative_errors: [0.0001, 0.00035, 0.0003, 0.00045, 0.005, 0.002, 0.0011,
          0.0037, 0.004, 0.021, 0.0075, 0.0024, 0.0043, 0.0016, 0.0006, 0.0055, 0.0001]
      180deg:
        deck.source.rotation.angle: -180
        reference.body.values: 23817
        reference.organs.values: [9704.9, 1265.1, 1085.7, 411.35, 2.5236, 33.789, 109.31, 10.178,
          7.1518, 0.18335, 1.5653, 11.223, 5.506, 32.107, 129.81, 2.818, 11004]
        reference.organs.relative_errors: [0.0001, 0.00025, 0.00025, 0.00045, 0.005, 0.0014, 0.0008,
          0.0026, 0.0031, 0.019, 0.0065, 0.0024, 0.0035, 0.0014, 0.0007, 0.0044, 0.0001]
      225deg:
        deck.source.rotation.angle: -225
        reference.body.values: 20452
        reference.organs.values: [9488, 1202.9, 721.26, 251.05, 1.5167, 37.435, 117.36, 12.022,
          7.3099, 0.15887, 1.3792, 8.9539, 5.4847, 31.534, 195.79, 1.9963, 8367.4]
        reference.organs.relative_errors: [0.0001, 0.00025, 0.0003, 0.00055, 0.0065, 0.0014, 0.0008,
          0.0024, 0.0031, 0.02, 0.007, 0.0027, 0.0035, 0.0014, 0.0006, 0.0055, 0.0001]
      270deg:
        deck.source.rotation.angle: -270
        reference.body.values: 18825
        reference.organs.values: [9970.4, 1625.8, 636.47, 168.17, 1.2451, 33.4, 136.69, 17.884,
          7.6772, 0.12319, 1.2624, 11.259, 7.2899, 24.393, 298.96, 7.1804, 5877]
        reference.organs.relative_errors: [0.0001, 0.00025, 0.00035, 0.0007, 0.0075, 0.0014,
          0.00075, 0.0019, 0.003, 0.022, 0.0075, 0.0024, 0.0031, 0.0016, 0.00045, 0.0028, 0.00015]
      315deg:
        deck.source.rotation.angle: -315
        reference.body.values: 23853
        reference.organs.values: [11650, 2725.2, 916.4, 409.55, 3.9939, 26.541, 155.3, 20.681,
          9.1326, 0.13405, 1.5507, 28.928, 10.488, 30.431, 455.47, 18.394, 7391.3]
        reference.organs.relative_errors: [0.0001, 0.0002, 0.0003, 0.00045, 0.0041, 0.0016, 0.0007,
          0.0018, 0.0027, 0.022, 0.0065, 0.0015, 0.0026, 0.0015, 0.0004, 0.0018, 0.0001]
  120kvp:
    deck.source.energy: {spectrum: $DATA/spectra/w_120kvp.csv, unit: keV, values: per_bin}
    variants:
      0deg:
        deck.source.rotation.angle: 0
        reference.body.values: 25742
        reference.organs.values: [12375, 2917.8, 1275.9, 612.31, 5.7799, 16.682, 121.05, 15.162,
          8.1716, 0.15069, 1.6533, 40.66, 9.7819, 33.369, 559.76, 21.489, 7727.8]
        reference.organs.relative_errors: [0.0001, 0.00015, 0.00025, 0.00035, 0.0034, 0.0021,
          0.0008, 0.0021, 0.0029, 0.021, 0.0065, 0.0013, 0.0026, 0.0014, 0.00035, 0.0016, 0.0001]
      45deg:
        deck.source.rotation.angle: -45
        reference.body.values: 23383
        reference.organs.values: [12594, 1801.8, 1007.3, 612.42, 5.7428, 9.9731, 76.976, 8.7302,
          5.8642, 0.13232, 1.3884, 33.38, 7.1179, 30.519, 538.16, 17.764, 6631.6]
        reference.organs.relative_errors: [0.0001, 0.0002, 0.00025, 0.00035, 0.0034, 0.0027, 0.001,
          0.0028, 0.0034, 0.021, 0.007, 0.0014, 0.0031, 0.0015, 0.00035, 0.0018, 0.0001]
      90deg:
        deck.source.rotation.angle: -90
        reference.body.values: 17738
        reference.organs.values: [10648, 737.54, 640.75, 447.05, 3.6978, 6.5759, 36.07, 3.2906,
          3.1912, 0.10406, 1.0333, 15.513, 3.3758, 21.384, 348.68, 6.8156, 4814.6]
        reference.organs.relative_errors: [0.0001, 0.00035, 0.00035, 0.00045, 0.0043, 0.0033,
          0.0014, 0.0046, 0.0046, 0.025, 0.008, 0.0021, 0.0044, 0.0018, 0.0004, 0.0029, 0.00015]
      135deg:
        deck.source.rotation.angle: -135
        reference.body.values: 19765
        reference.organs.values: [10138, 730.78, 716.21, 389.11, 2.6178, 17.39, 56.727, 5.1951,
          4.3833, 0.14461, 1.2393, 11.312, 3.7189, 24.866, 223.37, 2.1902, 7437.6]
        reference.organs.relative_errors: [0.0001, 0.00035, 0.0003, 0.00045, 0.005, 0.0021, 0.0011,
          0.0037, 0.004, 0.021, 0.0075, 0.0024, 0.0043, 0.0016, 0.0005, 0.005, 0.0001]
      180deg:
        deck.source.rotation.angle: -180
        reference.body.values: 22956
        reference.organs.values: [10250, 1211.3, 1043.2, 385.77, 2.5737, 31.088, 102.26, 9.739,
          6.9141, 0.17879, 1.5082, 10.663, 5.4533, 30.246, 143.22, 2.958, 9718.5]
        reference.organs.relative_errors: [0.0001, 0.00025, 0.00025, 0.00045, 0.005, 0.0015,
          0.00085, 0.0027, 0.0031, 0.018, 0.0065, 0.0025, 0.0035, 0.0015, 0.00065, 0.0043, 0.0001]
      225deg:
        deck.source.rotation.angle: -225
        reference.body.values: 19828
        reference.organs.values: [10069, 1121.2, 687.39, 243.21, 1.6246, 33.914, 107.84, 11.187,
          6.9248, 0.15355, 1.3331, 8.5702, 5.3417, 29.445, 232.17, 2.1366, 7265.8]
        reference.organs.relative_errors: [0.0001, 0.0003, 0.0003, 0.0006, 0.0065, 0.0014, 0.00085,
          0.0025, 0.0032, 0.021, 0.0075, 0.0028, 0.0036, 0.0015, 0.0005, 0.005, 0.0001]
      270deg:
        deck.source.rotation.angle: -270
        reference.body.values: 18599
        reference.organs.values: [10666, 1503.6, 601.06, 164.33, 1.324, 30.148, 122.86, 16.103,
          7.157, 0.1203, 1.2022, 10.514, 6.824, 22.475, 365.63, 7.1751, 5072.8]
        reference.organs.relative_errors: [0.0001, 0.00025, 0.00035, 0.0007, 0.007, 0.0015, 0.00075,
          0.0021, 0.0031, 0.023, 0.0075, 0.0025, 0.0031, 0.0017, 0.0004, 0.0027, 0.00015]
      315deg:
        deck.source.rotation.angle: -315
        reference.body.values: 23576
        reference.organs.values: [12489, 2558.9, 877, 375.6, 3.7633, 24.311, 138.64, 18.52, 8.4279,
          0.13451, 1.4852, 26.485, 9.5964, 27.677, 562.67, 18.287, 6436.3]
        reference.organs.relative_errors: [0.0001, 0.0002, 0.0003, 0.00045, 0.0042, 0.0017, 0.00075,
          0.0019, 0.0029, 0.021, 0.0065, 0.0016, 0.0027, 0.0015, 0.00035, 0.0018, 0.0001]
