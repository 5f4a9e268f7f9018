"""Activities and their images, against sums that can be done by hand."""

import numpy
import pytest
import SimpleITK
from numpy.testing import assert_allclose

import clatter

SIDE = {"from": -4, "to": 4, "bins": 4}
GEOMETRY = {
    "grid": dict.fromkeys("xyz", SIDE),
    "fill": "water",
    "shapes": [{"type": "slab", "axis": "x", "from": 0, "to": 4, "material": "bone"}],
}
HALF_LIFE = 6.647 * 86400  # of Lu-177, in s


def deck(histories=2e5, **source):
    """Photons of 1.5 keV stay where they start, so the energy in a bin counts its decays."""
    return {
        "histories": histories,
        "geometry": GEOMETRY,
        "source": {"type": "volume"}
        | ({} if "nuclide" in source else {"energy": "1.5 keV"})
        | source,
        "physics": {"electrons": "local"},
        "tallies": {"energy": {"score": "energy"}},
    }


def image(values, unit="Bq/ml", spacing=(2, 2, 2), origin=(-3, -3, -3)):
    return {"array": values, "spacing": spacing, "origin": origin, "unit": unit}


def assert_decays(result, expected):
    found, errors = (result["energy"][name].values / 1.5e-3 for name in ("mean", "stderr"))
    assert (abs(found - expected) <= 5 * errors + 0.002 * expected.max()).all()
    assert_allclose(found.sum(), expected.sum(), rtol=0.002)


def test_an_image_on_its_own_grid_emits_per_volume():
    values = numpy.random.default_rng(1).random((8, 2, 16)) ** 4
    activity = image(values, spacing=(0.5, 4, 1), origin=(-3.75, -2, -3.5))
    expected = values.reshape(4, 2, 2, 4, 4).sum(axis=(1, 4)).repeat(2, axis=1)
    assert_decays(clatter.run(deck(activity=activity)), expected)


@pytest.mark.parametrize(
    ("unit", "decays"),
    [("Bq/ml", 8), ("kBq/cc", 8e3), ("Bq", 1), ("Bq s/ml", 8), ("MBq h", 3.6e9), ("mCi", 3.7e7)],
)
def test_each_unit_gives_its_decays(unit, decays):
    result = clatter.run(deck(100, activity=image(numpy.ones((4, 4, 4)), unit)))
    assert_allclose(result.run["scale"], 64 * decays)


@pytest.mark.parametrize(("time", "share"), [("decay", 1), ("6.647 d", 0.5)])
def test_a_nuclide_fades_and_emits_its_energy(time, share):
    case = deck(nuclide="Lu-177", activity="2 MBq") | {"scale": {"time": time}, "physics": {}}
    result = clatter.run(case)
    decays = 2e6 * share * HALF_LIFE / numpy.log(2)
    assert_allclose(result.run["scale"], decays, rtol=0.001)
    assert_allclose(result.totals["source"]["mean"], 0.18302 * decays, rtol=0.02)  # ICRP 107


def test_what_is_outside_or_negative_is_left_out_and_told():
    values = numpy.ones((4, 4, 4))
    values[0, 0, 0] = -3
    with pytest.warns(clatter.DeckWarning) as told:
        result = clatter.run(deck(activity=image(values, origin=(-2, -3, -3))))
    messages = " ".join(str(each.message) for each in told)
    assert "12.7% of the activity lies outside" in messages
    assert "1 negative voxels count as 0" in messages
    expected = numpy.full((4, 4, 4), 8.0)
    expected[:, :, 0] = 4
    expected[0, 0, :2] -= 4
    assert_decays(result, expected)


@pytest.mark.parametrize(("per", "in_bone"), [("volume", 1), ("mass", 1.85)])
def test_a_plain_volume_source_is_even_in_either(per, in_bone):
    shares = numpy.tile([1, 1, in_bone, in_bone], (4, 4, 1))
    assert_decays(clatter.run(deck(per=per)), shares / shares.sum())


@pytest.mark.parametrize("ct", ["ct.mha", "ct.nii.gz"])
@pytest.mark.parametrize("spect", ["spect.mha", "spect.nii.gz"])
@pytest.mark.parametrize("moves", [{}, {"center": [5, 0, 0]}, {"frame": "lps"}])
def test_an_image_stays_over_its_ct(ct, spect, moves):
    numbers = numpy.full((3, 4, 5), -1000, numpy.int16)
    numbers[2, 1, 3] = 1000
    for name, values in (ct, numbers), (spect, numbers.clip(0).astype(numpy.float32)):
        written = SimpleITK.GetImageFromArray(values)
        written.SetSpacing([10, 10, 10])
        written.SetOrigin([100, -200, 300])
        SimpleITK.WriteImage(written, name)
    case = deck(1e4, activity={"file": spect, "unit": "Bq"}) | {
        "geometry": {"phantom": {"file": ct, "ramp": "default"} | moves},
        "tallies": {"energy": {"type": "regions", "score": "energy"}},
    }
    assert_allclose(clatter.run(case)["energy"]["mean"].sel(names="bone"), 1.5, rtol=0.005)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"nuclide": "Ac-225"}, "Ac-225 gives most of its dose by alpha"),
        ({"nuclide": "Lu-178"}, "no data for"),
        ({"nuclide": "Y-90", "energy": "1 MeV"}, "its own energies"),
        ({"activity": image(numpy.full((4, 4, 4), numpy.nan))}, "nan"),
        ({"activity": image(numpy.zeros((4, 4, 4)))}, "no voxel has any activity"),
        ({"activity": image(numpy.ones((4, 4, 4)), origin=(50, 0, 0))}, "outside the phantom"),
        ({"activity": image(numpy.ones((4, 4, 4)), "counts")}, "such as Bq/ml"),
    ],
)
def test_bad_input_names_its_cause(source, message):
    with pytest.raises(clatter.InputError, match=message):
        clatter.check(deck(**source))
