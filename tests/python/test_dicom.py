"""DICOM in and out, against pydicom. Tests of real exports skip where those are absent."""

import shutil
import subprocess
import tarfile
from pathlib import Path

import h5py
import numpy
import pydicom
import pytest
from dicom_case import SECRET, beam, square, write_ct, write_plan, write_structures, write_water
from numpy.testing import assert_allclose

import clatter

pytestmark = pytest.mark.filterwarnings("ignore::clatter.DeckWarning")

SAMPLES = Path(__file__).resolve().parents[3] / "shared/samples/dicom"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are absent")
HEIGHTS = range(-95, 100, 10)
ODD_NAME = '=<script>"a", b: #'


def command(*words, status=0):
    done = subprocess.run(["clatter", *words], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def on_ct(folder="ct", **geometry):
    return {
        "histories": 100,
        "geometry": {"phantom": {"file": folder, "ramp": "default"}} | geometry,
        "source": {"energy": "60 keV", "type": "volume"},
    }


def kept_patient(deck, changes=None):
    clatter.run(deck, changes).save("kept.h5")
    with h5py.File("kept.h5") as file:
        patient = file["patient"]
        return patient["densities"][:][patient["voxels"][:]], [
            patient[f"{a}_edges"][:] for a in "xyz"
        ]


@pytest.mark.parametrize("compression", [None, pydicom.uid.RLELossless])
@pytest.mark.parametrize(
    "cosines", [(1, 0, 0, 0, 1, 0), (-1, 0, 0, 0, 1, 0), (-1, 0, 0, 0, -1, 0), (0, -1, 0, 1, 0, 0)]
)
def test_a_marked_pixel_keeps_its_place(cosines, compression):
    numbers = numpy.full((5, 3, 4), -1000)
    numbers[3, 2, 1] = 0
    write_ct("ct", numbers, [0, 2, 4, 9, 14], (30, -70), cosines, (3, 5), compression=compression)
    densities, edges = kept_patient(on_ct())
    [(k, j, i)] = numpy.argwhere(densities > 0.5)
    expected = [30, -70] + 1 * 5 * numpy.array(cosines[:2]) + 2 * 3 * numpy.array(cosines[3:5])
    assert_allclose([edges[0][i : i + 2].mean(), edges[1][j : j + 2].mean()], expected / 10)
    assert k == 3
    assert_allclose(edges[2], [-0.1, 0.1, 0.3, 0.65, 1.15, 1.65])
    assert_allclose(densities[k, j, i], 1, atol=0.01)


def test_a_series_that_is_not_whole_or_not_alone_is_refused(folder):
    write_water("ct")
    whole = (folder / "ct/7").read_bytes()
    for fault, words in [(whole[:-100], "cut short|damaged"), (b"", "a slice is missing")]:
        (folder / "ct/7").write_bytes(fault)
        with pytest.raises(clatter.InputError, match=words):
            clatter.run(on_ct())
    (folder / "ct/7").write_bytes(whole)
    write_ct("ct/other", numpy.zeros((2, 2, 2)), [0, 1], (0, 0), SeriesInstanceUID="1.9")
    with pytest.raises(clatter.InputError, match="2 CT series"):
        clatter.run(on_ct())
    assert clatter.run(on_ct(), set={"geometry.phantom.series": 1})["dose"]["mean"].size == 8


def write_case():
    write_water("case/ct")
    ring = [square(*ends, z) for z in (-5, 5) for ends in ((-50, 50), (-20, 20))]
    islands = [square(-50, -30, 5), square(0, 30, 5)]
    structures = [
        ("Body", "EXTERNAL", [square(-80, 80, z) for z in HEIGHTS], None),
        ("Ring", "ORGAN", ring, None),
        (ODD_NAME, "PTV", islands, 0.5),
        ("Empty", "ORGAN", [], None),
    ]
    write_structures("case/rt/structures", structures)
    write_plan("case/rt/plan", [beam()])
    said = command("import", "case", "--machine", "generic", "-o", "plan.yaml")
    return said + command("run", "plan.yaml", "--set", "histories=2e5", "--set", "stop=null")


def test_structures_have_holes_and_islands_and_overlap():
    write_case()
    result = clatter.load("plan.h5")
    table = result["structures"]
    assert_allclose(table["volume"], [16 * 16 * 20, 2 * (100 - 16), 4 + 9, 0])
    assert_allclose(table["mass"][2], 0.5 * 13)

    densities, _ = kept_patient(on_ct("case/ct"))
    dose = result["dose"]["mean"]
    islands = [dose.sel(z=0.5, x=slice(*ends), y=slice(*ends)) for ends in ((-5, -3), (0, 3))]
    values = numpy.concatenate([each.values.ravel() for each in islands])
    histogram = clatter.dvh(result).sel(structure=ODD_NAME)
    assert_allclose([table["mean"][2], histogram["mean"]], values.mean(), rtol=1e-6)
    assert_allclose(histogram["dose"].sel(percent=50), numpy.median(values))
    assert_allclose(densities, 1, atol=0.01)


def test_only_an_rtdose_names_the_patient_and_names_stay_text(folder):
    said = write_case()
    command("export", "plan.h5", "-o", "dose.dcm")
    said += command("report", "plan.h5", "--reference", "dose.dcm", "-o", "plan.html")
    said += command("dvh", "plan.h5", "-o", "curves.csv")
    for text in [
        said,
        *((folder / f"plan.{end}").read_text("latin-1") for end in ("yaml", "h5", "html")),
    ]:
        assert SECRET not in text
        assert "1.2.3.4" not in text
    page = (folder / "plan.html").read_text()
    assert '<script>"' not in page
    assert "&lt;script&gt;" in page
    assert "not your machine" in page
    assert ',"=' not in (folder / "curves.csv").read_text()

    file = pydicom.dcmread("dose.dcm")
    dose = clatter.load("plan.h5")["dose"]["mean"].values
    assert (file.PatientID, file.FrameOfReferenceUID) == (f"{SECRET}42", "1.2.3.4")
    assert_allclose(file.ImagePositionPatient, [-95, -95, -95])
    assert_allclose(file.pixel_array * float(file.DoseGridScaling), dose, atol=1e-5 * dose.max())
    if shutil.which("dciodvfy"):
        verdict = subprocess.run(
            ["dciodvfy", "dose.dcm"], capture_output=True, text=True, check=False
        )
        assert "RTDose" in verdict.stderr
        assert "Error" not in verdict.stderr, verdict.stderr


def test_one_fraction_is_compared_with_as_many_as_the_rtdose_has():
    write_case()
    command("export", "plan.h5", "-o", "dose.dcm")
    one = clatter.run("plan.yaml", set={"histories": 2e5, "stop": None, "scale": None})
    assert clatter.gamma(one, "dose.dcm", "0.1%,0.1mm", local=True, mask="Ring").pass_rate == 1
    assert "from 1 to the RTDOSE's 5 fractions" in str(clatter.gamma(one, "dose.dcm"))


def test_objects_of_another_frame_are_refused():
    write_water("ct")
    other = write_structures("structures", [("A", "ORGAN", [square(0, 30, 5)], None)], frame="1.9")
    plan = write_plan("plan", [beam()], FrameOfReferenceUID="1.9")
    for deck in (
        on_ct(structures={"file": other}),
        on_ct() | {"source": {"type": "plan", "file": plan}},
    ):
        with pytest.raises(clatter.InputError, match="frame of reference is not the CT's"):
            clatter.check(deck)


def unpack(*names):
    for name in names:
        with tarfile.open(SAMPLES / f"{name}.tar.xz") as archive:
            archive.extractall("export")


@needs_samples
def test_doses_of_every_orientation_lie_where_their_headers_say(folder):
    """The files come without pixels, so they are given a dose that tells each place."""
    unpack("rtdose-8-orientations")
    paths = list(folder.glob("export/**/*.dcm"))
    assert len(paths) == 8
    for path in paths:
        file = pydicom.dcmread(path)
        row, column = numpy.reshape(file.ImageOrientationPatient, (2, 3))
        indices = numpy.moveaxis(
            numpy.indices((file.NumberOfFrames, file.Rows, file.Columns)), 0, -1
        )
        places = file.ImagePositionPatient + 2 * indices @ [numpy.cross(row, column), column, row]
        dose = (places - places.min(axis=(0, 1, 2))) @ [1, 2, 3]
        file.DoseGridScaling = 1
        file.PixelData = dose.round().astype(f"<u{file.BitsAllocated // 8}").tobytes()
        file.save_as(path)
        line = numpy.column_stack([places[10, 10:40, 30] / 10, dose[10, 10:40, 30]])
        numpy.savetxt("line.csv", line, delimiter=",", header="x,y,z,dose", comments="")
        assert clatter.gamma(path, "line.csv", "0.1%,0.1mm").pass_rate == 1, path


@needs_samples
@pytest.mark.parametrize(
    ("name", "group"),
    [
        ("vmat_example", 1),
        ("FFF_example", 1),
        ("pinnacle-step-and-shoot", 2),
        ("varian-field-in-field", 1),
    ],
)
def test_real_plans_reach_their_isocentre(name, group):
    path = SAMPLES / f"plans/{name}.dcm"
    plan = pydicom.dcmread(path, force=True)
    center = numpy.array(plan.BeamSequence[0].ControlPointSequence[0].IsocenterPosition) / 10
    grid = {axis: [at - 1, at + 1] for axis, at in zip("xyz", center, strict=True)}
    source = {"type": "plan", "file": path, "fraction_group": group}
    result = clatter.run(
        {"histories": 2e5, "geometry": {"grid": grid, "fill": "water"}, "source": source}
    )
    units = sum(
        each.BeamMeterset for each in plan.FractionGroupSequence[group - 1].ReferencedBeamSequence
    )
    assert 0.05 < result["dose"]["mean"].item() / (0.01 * units) < 1


@needs_samples
def test_the_breast_case_agrees_with_dicompyler_and_with_its_planning_system():
    unpack("breast-ct", "breast-rt")
    command("import", "export", "--machine", "generic", "-o", "plan.yaml")
    result = clatter.run("plan.yaml", set={"histories": 4e6, "stop": None})
    assert_allclose(result["structures"]["mean"].sel(names="Tumor Bed"), 14.29, rtol=0.05)

    result.save("planned.h5")
    planned = pydicom.dcmread(next(Path("export").glob("**/rtdose.dcm")))
    with h5py.File("planned.h5", "r+") as file:
        unit = float(planned.DoseGridScaling) / file["run"].attrs["scale"]
        file["tallies/dose/mean"][...] = planned.pixel_array * unit
    ours = clatter.dvh("planned.h5")
    # By dicompyler-core 0.5.6, whose doses come in steps of 0.01 Gy: volume, mean, D95, D50 and D2.
    for name, (volume, mean, *doses) in {
        "BODY": (14882.10, 0.4572, 0.00, 0.04, 4.22),
        "Breast": (400.39, 5.582, 0.08, 2.94, 14.47),
        "Heart": (440.23, 0.6475, 0.04, 0.12, 2.71),
        "Lt Lung": (2004.52, 0.9058, 0.05, 0.26, 5.02),
        "Tumor Bed": (13.07, 14.29, 14.13, 14.29, 14.48),
        "Tumor Bed Block": (63.34, 14.28, 13.85, 14.32, 14.56),
    }.items():
        own = ours.sel(structure=name)
        assert_allclose([own["volume"], own["mean"]], [volume, mean], rtol=0.02)
        assert_allclose(own["dose"].sel(percent=[95, 50, 2]), doses, rtol=0.02, atol=0.005)
