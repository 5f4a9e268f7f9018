"""Our engine within pyRadPlan, against pyRadPlan's own pencil beams."""

import numpy
import pyRadPlan
import pytest
import SimpleITK
from numpy.testing import assert_allclose

import clatter.pyradplan

pytestmark = pytest.mark.filterwarnings("ignore")


def test_our_engine_runs_and_agrees_with_pencil_beams_in_water(monkeypatch):
    def image(values):
        made = SimpleITK.GetImageFromArray(values)
        made.SetSpacing([5, 5, 5])
        made.SetOrigin([-80, -100, -50])
        return made

    target = numpy.zeros((28, 36, 32), numpy.uint8)
    target[10:14, 14:18, 12:20] = target[14:18, 14:18, 12:15] = 1
    ct = pyRadPlan.validate_ct(cube_hu=image(numpy.zeros(target.shape)))
    masks = {"TARGET": target, "EXTERNAL": target | 1}
    vois = [
        pyRadPlan.cst.validate_voi(name=kind, voi_type=kind, mask=image(mask), ct_image=ct)
        for kind, mask in masks.items()
    ]
    cst = pyRadPlan.cst.StructureSet(vois=vois, ct_image=ct)
    plan = pyRadPlan.PhotonPlan(machine="Generic")
    plan.prop_stf = {"gantry_angles": [0, 90], "couch_angles": [0, 20], "bixel_width": 10}
    stf = pyRadPlan.generate_stf(ct, cst, plan)
    theirs = pyRadPlan.calc_dose_influence(ct, cst, stf, plan).physical_dose.flat[0]

    runs = []
    run = clatter.Scene.run
    monkeypatch.setattr(clatter.Scene, "run", lambda scene: runs.append(scene) or run(scene))
    settings = {"num_histories_per_beamlet": 5e4, "num_histories_calibration": 2e6, "threshold": 0}
    plan.prop_dose_calc = {"engine": "clatter"} | settings
    dij = pyRadPlan.calc_dose_influence(ct, cst, stf, plan)
    ours = dij.physical_dose.flat[0]
    assert (len(runs), ours.dtype, ours.shape) == (2, numpy.float32, theirs.shape)

    # Each column is most like its own, and together they give the target the same dose.
    assert list((ours.T @ theirs).toarray().argmax(axis=1)) == list(range(ours.shape[1]))
    inside = target.ravel() == 1
    weights = numpy.random.default_rng(1).uniform(0, 2, ours.shape[1])
    dose = (ours @ weights)[inside].mean()
    assert_allclose(dose, (theirs @ weights)[inside].mean(), rtol=0.05)

    plan.prop_dose_calc = {"engine": "clatter"} | settings
    forward = pyRadPlan.calc_dose_forward(ct, cst, stf, plan, weights)
    direct = SimpleITK.GetArrayFromImage(forward["physical_dose"].values).ravel()[inside].mean()
    assert_allclose(direct, dose * plan.result_dose_factor, rtol=0.02)

    stf.beams[0].rays[0].beamlets[0].energy = 10
    with pytest.raises(ValueError, match="differ in energy"):
        clatter.pyradplan.nominal_energy(stf)
    shape = pyRadPlan.stf.FieldShapeAsMask.model_construct(energy=6, mask=numpy.ones((3, 3)))
    stf.beams[0].rays[0].beamlets[0] = shape
    with pytest.raises(ValueError, match="field shapes"):
        clatter.pyradplan.nominal_energy(stf)
