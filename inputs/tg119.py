"""Optimises pyRadPlan's TG119 phantom with clatter's matrix, and draws the histograms."""

import matplotlib.pyplot as plt
import numpy as np
import pyRadPlan
import SimpleITK as sitk

import clatter.pyradplan  # noqa: F401  (registers the engine)

ct, cst = pyRadPlan.load_tg119()
plan = pyRadPlan.PhotonPlan(machine="Generic")
plan.prop_stf = {"gantry_angles": np.arange(0, 360, 40), "couch_angles": np.zeros(9)}
plan.prop_dose_calc = {"engine": "clatter", "num_histories_per_beamlet": 2e5}
stf = pyRadPlan.generate_stf(ct, cst, plan)
dij = pyRadPlan.calc_dose_influence(ct, cst, stf, plan)
result = pyRadPlan.fluence_optimization(ct, cst, stf, dij, plan)

dose = sitk.GetArrayFromImage(result["physical_dose"].values)
for structure in cst.vois:
    inside = np.sort(dose[sitk.GetArrayFromImage(structure.mask) > 0])
    plt.plot(inside, np.linspace(100, 0, inside.size), label=structure.name)
    print(structure.name, "D95 and D10:", np.percentile(inside, [5, 90]))
plt.gca().set(xlabel="dose (Gy)", ylabel="volume (%)", title=f"{dij.total_num_of_bixels} beamlets")
plt.legend()
plt.savefig("tg119.png", dpi=80)
