"""Detectors that turn with their source: traced and forced images against analogue ones."""

from xml.etree import ElementTree

import numpy
import pytest
import SimpleITK
from numpy.testing import assert_allclose
from test_dicom import command

import clatter

SIDE = {"from": -6, "to": 6, "bins": 24}
BEAD = [3, -2, 1.5]
PHANTOM = {
    "grid": dict.fromkeys("xyz", SIDE),
    "fill": "air",
    "shapes": [
        {"type": "ellipsoid", "center": [0, 0, 0], "radii": [6, 5, 6], "material": "water"},
        {"type": "sphere", "center": BEAD, "radius": 1, "material": "iodine"},
        {"type": "box", "from": [-3, -1, -4], "to": [-1, 3, 0], "material": "bone"},
    ],
}
EMPTY = {"grid": dict.fromkeys("xyz", [-1, 1]), "fill": "vacuum"}
BEAM = {
    "type": "divergent",
    "position": [0, -40, 0],
    "direction": [0, 1, 0],
    "distance": 60,
    "size": [24, 24],
}
VIEWS = {"axis": "z", "angles": [0, 70, 200], "feed": 1, "modulation": [[0, 1], [200, 3]]}
PANEL = {
    "type": "detector",
    "center": [0, 20, 0],
    "normal": [0, 1, 0],
    "size": [24, 20],
    "by": "view",
    "follows_source": True,
}
GRID = {"ratio": 8, "strip": "0.04 mm", "gap": "0.2 mm"}


def scan(histories, geometry=PHANTOM, source=(), methods="auto", **tallies):
    return {
        "histories": histories,
        "variance_reduction": methods,
        "geometry": geometry,
        "source": BEAM | {"energy": "60 keV", "rotation": VIEWS} | dict(source),
        "physics": {"electrons": "local"},
        "tallies": {name: PANEL | keys for name, keys in tallies.items()},
    }


def assert_consistent(one, other):
    scores = (one["mean"] - other["mean"]) / numpy.hypot(one["stderr"], other["stderr"])
    assert 0.75 < numpy.sqrt((scores**2).mean()) < 1.3
    for along in "view", "scatter":
        rest = [name for name in scores.dims if name != along]
        assert abs(scores.mean(rest)).max() < 5 * (scores.sizes[along] / scores.size) ** 0.5


@pytest.mark.filterwarnings("ignore:.*beyond the surround")
@pytest.mark.parametrize(
    ("parts", "around"),
    [
        ({"score": "count"}, "vacuum"),
        (
            {
                "absorber": {"material": "cesium iodide", "thickness": "0.3 mm"},
                "grid": GRID | {"focus": 60},
            },
            "vacuum",
        ),
        ({"curve_radius": 30, "response": [["10 keV", 1], ["90 keV", 0.5]]}, "air"),
        ({"center": [0, 9, 0], "size": [18, 16]}, "air"),
    ],
)
def test_traced_and_forced_images_agree_with_analogue_ones(parts, around):
    source = {
        "energy": {"tube": {"voltage": "90 kV"}, "filters": [["aluminium", "2 mm"]]},
        "bowtie": {"material": "aluminium", "thickness": [[0, 0], [12, 1]]},
        "focal_spot": [0.5, 0.3],
    }
    tallies = {only: parts | {"only": only, "pixels": [6, 5]} for only in ("primary", "scatter")}
    geometry = PHANTOM | {"surround": around}
    analogue = clatter.run(scan(8e6, geometry, source, "none", **tallies) | {"seed": 2})
    reduced = clatter.run(scan(1e6, geometry, source, **tallies))
    assert not reduced["primary"]["stderr"].any()
    for name in tallies:
        assert_consistent(analogue[name], reduced[name])


def test_a_forced_detector_changes_no_history():
    deck = scan(
        3e4,
        primary={"only": "primary", "pixels": [8, 8]},
        scatter={"only": "scatter", "pixels": [2, 2]},
    )
    result = clatter.run(deck)
    assert result.totals["deposited"].equals(
        clatter.run(deck | {"tallies": {}}).totals["deposited"]
    )


def test_an_absorber_and_a_grid_pass_what_their_formulas_say():
    plain = {"only": "primary", "pixels": [200, 1], "size": [24, 0.1]}
    parts = {
        "absorber": {"material": "aluminium", "thickness": 1},
        "grid": GRID | {"interspace": "vacuum"},
    }
    result = clatter.run(
        scan(100, EMPTY, bare=plain, **{key: plain | {key: parts[key]} for key in parts})
    )
    shares = {key: (result[key]["flat"] / result["bare"]["flat"]).values[0] for key in parts}
    slopes = result["bare"]["u"].values / 60
    slant = numpy.hypot(1, slopes)
    assert_allclose(shares["absorber"], 1 - numpy.exp(-0.2778 * 2.699 * slant), rtol=0.005)
    # Lead along rays that enter all over one period of the strips; NIST gives 5.021 cm2/g.
    entries, depths = numpy.linspace(0, 0.024, 480, endpoint=False), numpy.linspace(0, 0.16, 400)
    for pixel in 5, 50, 90, 103, 170:
        in_lead = ((entries[:, None] + depths * slopes[pixel]) % 0.024 < 0.004).mean(axis=1)
        expected = numpy.exp(-5.021 * 11.35 * 0.16 * slant[pixel] * in_lead).mean()
        assert_allclose(shares["grid"][pixel], expected, rtol=0.02)


def test_the_exported_matrices_find_a_bead_and_its_line_integral(folder):
    water = PHANTOM | {
        "shapes": [{"type": "sphere", "center": BEAD, "radius": 1, "material": "water"}]
    }
    fine = {"only": "primary", "pixels": [120, 100], "center": [1, 20, 2]}
    result = clatter.run(
        scan(
            1e4,
            water | {"fill": "vacuum"},
            fine=fine,
            coarse=fine | {"only": "scatter", "pixels": [6, 5]},
        )
    )
    result.save("scan.h5")
    command("export", "scan.h5", "-o", "stack.mha", "--image", "primary-line-integrals")
    stack = SimpleITK.ReadImage("stack.mha")
    images = SimpleITK.GetArrayFromImage(stack)
    x, y = (
        stack.GetOrigin()[a] + stack.GetSpacing()[a] * numpy.arange(stack.GetSize()[a])
        for a in (0, 1)
    )
    for image, matrix in zip(images, ElementTree.parse("stack.xml").iter("Matrix"), strict=True):
        place = numpy.array(matrix.text.split(), float).reshape(3, 4) @ [
            30,
            15,
            20,
            1,
        ]  # x, z and -y
        centroid = [image.sum(axis=0) @ x / image.sum(), image.sum(axis=1) @ y / image.sum()]
        assert_allclose(centroid, place[:2] / place[2], atol=0.3)
        mass = image.sum() * 0.04 * (place[2] / 600) ** 2 / 0.2059
        assert_allclose(mass, 32 * 0.125, rtol=0.02)

    for kind in "total", "primary", "scatter":
        result.export(f"{kind}.mha", image=kind)
    total, primary, scatter = (
        SimpleITK.GetArrayFromImage(SimpleITK.ReadImage(f"{kind}.mha"))
        for kind in ("total", "primary", "scatter")
    )
    assert_allclose(total, primary + scatter, rtol=1e-6)
    assert_allclose(scatter.sum(), result["coarse"]["mean"].sum(), rtol=0.01)
    command("plot", "scan.h5", "-o", "scan.svg")
    assert "scatter over primary" in (folder / "scan.svg").read_text()


@pytest.mark.parametrize("name", ["ct.mha", "ct.nii.gz"])
def test_a_centred_phantom_is_exported_over_its_file(name):
    image = SimpleITK.GetImageFromArray(numpy.zeros((4, 5, 6), numpy.int16))
    image.SetOrigin([100, -200, 300])
    SimpleITK.WriteImage(image, name)
    geometry = {"phantom": {"file": name, "ramp": "default", "center": [1, 2, 3]}}
    result = clatter.run(
        {"histories": 100, "geometry": geometry, "source": {"type": "volume", "energy": "20 keV"}}
    )
    assert_allclose([result["dose"][axis].mean() for axis in "xyz"], [1, 2, 3])
    result.save("dose.h5")
    assert_allclose(
        SimpleITK.ReadImage(clatter.load("dose.h5").export(f"dose-{name}")[0]).GetOrigin(),
        [100, -200, 300],
        atol=0.01,
    )
