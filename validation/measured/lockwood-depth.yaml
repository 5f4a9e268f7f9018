# Each tolerance is EGSnrc's largest difference from that curve. The report's error for aluminium serves for all.
title: Lockwood's depth doses
origin: G. J. Lockwood and others, Sandia report SAND79-0414; EGSnrc's DOSRZnrc by Y. Perrot (2010); both from Geant4's
  example TestEm11
full: {deck.histories: 1e7}

deck:
  histories: 2e4
  geometry:
    grid: {x: &side [-5, 5], y: *side, z: {from: 0, bins: 40}}
  source: {particle: electron, energy: 1 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}

reference:
  depth dose:
    tally: dose
    along: z
    factor: 6.241509e11   # 100 cm2, and Gy to MeV/g
    unit: MeV cm2/g
    relative_errors: 1.4%
    of_peak: true
    beside: {code: EGSnrc}

variants:   # each slab is as thick as the electrons' range
  aluminium-1033kev:
    deck.geometry.fill: aluminium
    deck.geometry.grid.z.to: 0.2108
    deck.source.energy: 1033 keV
    tolerance: 5.7%
    reference.depth dose.at: [0.000949, 0.00348, 0.00668, 0.00944, 0.0125, 0.0149, 0.0176, 0.0208, 0.0242, 0.0268,
      0.0299, 0.0367, 0.0411, 0.0466, 0.0533, 0.059, 0.0675, 0.0786, 0.0824, 0.0909, 0.0934, 0.108, 0.116, 0.131, 0.155,
      0.178]
    reference.depth dose.values: [1.63, 1.87, 2.01, 2.12, 2.28, 2.37, 2.45, 2.64, 2.73, 2.9, 2.98, 3.17, 3.22, 3.28,
      3.28, 3.25, 3.11, 2.87, 2.76, 2.52, 2.43, 1.93, 1.63, 1.09, 0.42, 0.08]
    reference.depth dose.beside.values: [1.814, 1.861, 2.037, 2.181, 2.33, 2.44, 2.559, 2.703, 2.855, 2.949, 3.061,
      3.247, 3.324, 3.368, 3.356, 3.309, 3.183, 2.91, 2.795, 2.529, 2.45, 1.94, 1.633, 1.098, 0.4051, 0.0788]
  aluminium-314kev:
    deck.geometry.fill: aluminium
    deck.geometry.grid.z.to: 0.04187
    deck.source.energy: 314 keV
    tolerance: 4.8%
    reference.depth dose.at: [0.000938, 0.00348, 0.0067, 0.00946, 0.0124, 0.0149, 0.0177, 0.021, 0.0242, 0.0267, 0.03,
      0.0368]
    reference.depth dose.values: [2.82, 3.91, 4.67, 4.92, 4.9, 4.4, 3.77, 3.08, 2, 1.54, 0.76, 0.08]
    reference.depth dose.beside.values: [2.838, 3.967, 4.906, 5.052, 4.793, 4.41, 3.77, 2.884, 1.958, 1.334, 0.6613,
      0.05354]
  aluminium-521kev:
    deck.geometry.fill: aluminium
    deck.geometry.grid.z.to: 0.0867
    deck.source.energy: 521 keV
    tolerance: 2.5%
    reference.depth dose.at: [0.000936, 0.00349, 0.00668, 0.00945, 0.0124, 0.015, 0.0176, 0.021, 0.0242, 0.0267, 0.0299,
      0.0368, 0.0412, 0.0466, 0.0533, 0.0591, 0.0676, 0.0787, 0.0826]
    reference.depth dose.values: [2.11, 2.58, 3.07, 3.4, 3.81, 3.9, 4.05, 4.08, 3.91, 3.87, 3.66, 3.07, 2.62, 2.1, 1.34,
      0.81, 0.3, 0.04, 0]
    reference.depth dose.beside.values: [2.157, 2.603, 3.103, 3.49, 3.795, 3.98, 4.08, 4.106, 4.01, 3.853, 3.632, 3.052,
      2.612, 2.017, 1.305, 0.769, 0.2432, 0.02142, 0.018]
  molybdenum-500kev:
    deck.geometry.fill: molybdenum
    deck.geometry.grid.z.to: 0.0275
    deck.source.energy: 500 keV
    tolerance: 8.6%
    reference.depth dose.at: [0.000247, 0.00077, 0.00143, 0.00228, 0.00324, 0.0047, 0.00583, 0.00806, 0.0105, 0.0131,
      0.0158, 0.0184]
    reference.depth dose.values: [2.48, 3.27, 3.99, 4.31, 4.4, 3.87, 3.39, 2.37, 1.24, 0.53, 0.14, 0.02]
    reference.depth dose.beside.values: [2.855, 3.525, 4.249, 4.601, 4.496, 3.936, 3.392, 2.226, 1.169, 0.4445, 0.106,
      0.01862]
  tantalum-1000kev:
    deck.geometry.fill: tantalum
    deck.geometry.grid.z.to: 0.04581
    deck.source.energy: 1000 keV
    tolerance: 5.4%
    reference.depth dose.at: [0.000596, 0.000687, 0.000825, 0.000916, 0.00124, 0.00156, 0.0016, 0.00197, 0.00206,
      0.00261, 0.00279, 0.00321, 0.00376, 0.00417, 0.0049, 0.0055, 0.00651, 0.00779, 0.00953, 0.0101, 0.0126, 0.014,
      0.0167, 0.0195, 0.0207]
    reference.depth dose.values: [2.44, 2.6, 2.9, 2.95, 3.17, 3.36, 3.33, 3.55, 3.56, 3.75, 3.9, 3.75, 3.58, 3.56, 3.41,
      3.29, 2.96, 2.6, 2.04, 1.81, 1.2, 0.88, 0.45, 0.17, 0.13]
    reference.depth dose.beside.values: [2.649, 2.729, 2.849, 2.929, 3.208, 3.488, 3.528, 3.672, 3.688, 3.785, 3.817,
      3.791, 3.729, 3.663, 3.492, 3.33, 3.017, 2.578, 2.017, 1.829, 1.108, 0.8122, 0.3901, 0.1581, 0.1073]
  tantalum-300kev:
    deck.geometry.fill: tantalum
    deck.geometry.grid.z.to: 0.009607
    deck.source.energy: 300 keV
    tolerance: 9.6%
    reference.depth dose.at: [0.000663, 0.00136, 0.00196, 0.00281, 0.00377, 0.00491]
    reference.depth dose.values: [4.78, 3.94, 2.97, 1.37, 0.48, 0.08]
    reference.depth dose.beside.values: [5.235, 4.098, 2.764, 1.177, 0.3076, 0.03132]
  tantalum-500kev:
    deck.geometry.fill: tantalum
    deck.geometry.grid.z.to: 0.01951
    deck.source.energy: 500 keV
    tolerance: 4.7%
    reference.depth dose.at: [0.000664, 0.00137, 0.00195, 0.00281, 0.00377, 0.00494, 0.0065, 0.00954]
    reference.depth dose.values: [3.9, 4.23, 4.02, 3.35, 2.61, 1.61, 0.71, 0.1]
    reference.depth dose.beside.values: [4.096, 4.374, 4.079, 3.373, 2.508, 1.496, 0.6085, 0.04604]
