"""What goes wrong with exports: each gives the right number, or a refusal that names the cause."""

import shutil
from pathlib import Path

import numpy
import pydicom
import pytest
from dicom_case import (
    beam,
    item,
    opening,
    square,
    write_ct,
    write_plan,
    write_structures,
    write_water,
)
from numpy.testing import assert_allclose
from pydicom import uid
from test_dicom import HEIGHTS, command, kept_patient, on_ct
from test_linac import BARE_MACHINE

import clatter

pytestmark = pytest.mark.filterwarnings("ignore::clatter.DeckWarning")

BODY = ("Body", "EXTERNAL", [square(-80, 80, z) for z in HEIGHTS], None)
IMPORT = ["import", "case", "--force", "-o", "plan.yaml", "--machine"]
BRIEFLY = {"histories": 5000, "stop": None, "variance_reduction": "none"}


def write_case(*structures, beams=None, **plan):
    write_water("case/ct", PatientPosition="HFS")
    write_structures("case/structures", [BODY, *structures])
    write_plan("case/plan", beams or [beam(), beam({"GantryAngle": 90})], **plan)


def imported(**changes):
    command(*IMPORT, "generic")
    return clatter.run("plan.yaml", set=BRIEFLY | changes)


def edit(path, **elements):
    dataset = pydicom.dcmread(path)
    for keyword, value in elements.items():
        setattr(dataset, keyword, value)
    dataset.save_as(path)


def density_at(*points):
    densities, edges = kept_patient("plan.yaml", BRIEFLY)
    places = [
        [numpy.searchsorted(e, at) - 1 for e, at in zip(edges, p, strict=True)] for p in points
    ]
    return [densities[z, y, x] for x, y, z in places]


def test_import_needs_a_calibration():
    write_case()
    for flags in ([], ["--calibration", "1cGy", "--depth", "10"]):
        said = command("import", "case", *flags, status=2)
        assert "--calibration 1cGy --depth max --ssd 100" in said
        assert "--calibration 1cGy --depth 10 --ssd 90" in said
    plain = imported().run["scale"]
    command(*IMPORT, "generic", "--calibration", "1cGy", "--depth", "10", "--ssd", "90")
    # BJR Supplement 25 has a TMR of 0.786 at 10 cm for 6 MV, and the isocentre is 1.5 cm nearer.
    isocentric = clatter.run("plan.yaml", set=BRIEFLY).run["scale"]
    assert_allclose(plain / isocentric, 0.786 * 1.015**2, rtol=0.025)


def test_no_structure_changes_another():
    random = numpy.random.default_rng(23)
    write_water("ct")
    planes = [numpy.arange(0, 40, 10 / (1 + k % 4)) - 65 + 9 * random.random() for k in range(8)]
    drawn = [
        (f"S{k}", "ORGAN", [square(0, 30, z) for z in each.round(2)], None)
        for k, each in enumerate(planes)
    ]

    def volumes(structures):
        deck = on_ct(structures={"file": write_structures("structures", structures)})
        return clatter.run(deck | {"tallies": {"all": {"type": "structures"}}})["all"]["volume"]

    assert_allclose(volumes(drawn), [volumes([each]).item() for each in drawn])
    assert_allclose(volumes(drawn), 9 * 4)


def test_overrides_nest_a_bolus_stays_and_the_grid_grows_for_a_couch():
    write_case(
        ("Implant", "ORGAN", [square(0, 10, 5)], 4),
        ("Artefact", "ORGAN", [square(-30, 30, z) for z in (-5, 5, 15)], 1.1),
        ("Couch", "SUPPORT", [square(90, 150, z) for z in range(-125, 100, 10)], 0.3),
        ("Bolus", "BOLUS", [square(-90, -80, 5)], None),
    )
    assert_allclose(imported()["structures"]["volume"].sel(names="Couch"), 6 * 6 * 23)
    points = [
        (0.5, 0.5, 0.5),
        (2.5, 0.5, 0.5),
        (14.5, 14.5, -12.5),
        (-8.5, -8.5, 0.5),
        (-8.5, 0.5, 0.5),
    ]
    assert_allclose(density_at(*points), [4, 1.1, 0.3, 1, 0], atol=0.01)


@pytest.mark.parametrize(
    ("sets", "name"),
    [
        ("ISO_IR 126", "Ήπαρ"),
        ("ISO_IR 101", "Płuco"),
        (["", "ISO 2022 IR 87"], "PTV 肝臓"),
        (["", "ISO 2022 IR 149"], "간"),
    ],
)
def test_names_keep_their_script(sets, name):
    write_case()
    roi = item(ROINumber=1, ROIName=name, ReferencedFrameOfReferenceUID="1.2.3.4")
    edit("case/structures", SpecificCharacterSet=sets, StructureSetROISequence=[roi])
    assert imported()["structures"]["names"].item() == name


def reference(instance):
    return [item(ReferencedSOPInstanceUID=instance)]


@pytest.mark.parametrize(
    ("file", "elements", "words"),
    [
        ("plan", {"PatientID": "2"}, "another patient"),
        ("structures", {"PatientName": "Else^Somebody"}, "another patient"),
        ("ct/7", {"PatientID": "2"}, "another patient"),
        (
            "plan",
            {"PatientSetupSequence": [item(PatientPosition="FFS")]},
            "FFS and the CT's is HFS",
        ),
        ("plan", {"ReferencedStructureSetSequence": reference("1.9")}, "another structure set"),
        ("plan", {"RTPlanGeometry": "TREATMENT_DEVICE"}, "RTPlanGeometry"),
        (
            "plan",
            {
                "PatientSetupSequence": [
                    item(ShieldingDeviceSequence=[item(ShieldingDeviceType="EYE")])
                ]
            },
            "a shield",
        ),
        ("ct/7", {"RescaleIntercept": None}, "RescaleIntercept"),
        ("ct/7", {"RescaleType": "EDW"}, "no CT numbers"),
        (
            "structures",
            {
                "ROIContourSequence": [
                    item(
                        ReferencedROINumber=1,
                        ContourSequence=[item(ContourGeometricType="OPEN_PLANAR")],
                    )
                ]
            },
            "OPEN_PLANAR",
        ),
    ],
)
def test_what_does_not_belong_or_cannot_be_read_is_refused(file, elements, words):
    write_case()
    edit(f"case/{file}", **elements)
    assert words in command(*IMPORT, "generic", status=2)


def test_a_lost_end_slice_and_other_leaves_are_refused():
    bank = item(RTBeamLimitingDeviceType="MLCX", LeafPositionBoundaries=[-50, 50])
    placed = {"BeamLimitingDevicePositionSequence": [opening("MLCX", [-9, 9])]}
    write_case(beams=[beam(placed, devices=[bank])])
    Path("bare.yaml").write_text(BARE_MACHINE)
    assert "are not the machine's" in command(*IMPORT, "bare.yaml", status=2)
    Path("case/ct/0").unlink()
    assert "slices that the CT lacks" in command(*IMPORT, "generic", status=2)


def test_an_rtdose_says_what_it_holds_and_is_compared_only_with_that():
    write_case()
    parts = {
        "PLAN": {},
        "BEAM": {"source.beams": [2]},
        "FRACTION_SESSION": {"scale": None},
        "BEAM_SESSION": {"scale": None, "source.beams": [2]},
    }
    results = {label: imported(**changes) for label, changes in parts.items()}
    for label, result in results.items():
        result.export(f"{label}.dcm")
        assert pydicom.dcmread(f"{label}.dcm").DoseSummationType == label
    for ours, theirs in ("PLAN", "FRACTION_SESSION"), ("BEAM_SESSION", "BEAM"):
        assert clatter.gamma(results[ours], f"{theirs}.dcm", "0.1%,0.1mm").pass_rate == 1
    with pytest.raises(clatter.InputError, match="one fraction of a group or all"):
        imported(scale={"fractions": 3}).export("three.dcm")
    for elements, words in [
        ({}, "holds the beams 2 of group 1, and the run 1 of group 1, 2 of"),
        ({"DoseSummationType": "PLAN", "DoseUnits": "RELATIVE"}, "DoseUnits"),
        ({"DoseType": "EFFECTIVE"}, "DoseType"),
        ({"DoseType": "PHYSICAL", "ReferencedRTPlanSequence": reference("1.9")}, "another plan"),
        ({"PatientID": "2"}, "another patient"),
    ]:
        edit("BEAM.dcm", **elements)
        with pytest.raises(clatter.InputError, match=words):
            clatter.gamma(results["PLAN"], "BEAM.dcm")


def test_a_port_film_with_monitor_units_is_delivered():
    write_case(beams=[beam(), beam(TreatmentDeliveryType="TRMT_PORTFILM")])
    both = imported().run["scale"]
    assert_allclose(both, 2 * imported(**{"source.beams": [1]}).run["scale"])


def test_uneven_planes_of_an_rtdose_stay_where_they_are():
    write_case()
    axis = {"from": -4, "to": 4, "bins": 4}
    result = imported(**{"tallies.dose": {"x": axis, "y": axis, "z": [-4, -3, 1, 1.5, 4]}})
    result.export("uneven.dcm")
    assert clatter.gamma(result, "uneven.dcm", "0.1%,0.1mm").pass_rate == 1


def test_a_result_names_no_folder_and_no_output_replaces_an_input():
    write_case()
    Path("elsewhere").mkdir()
    imported().save("elsewhere/plan.h5")
    assert b"case" not in Path("elsewhere/plan.h5").read_bytes()
    assert "--deck" in command("export", "elsewhere/plan.h5", "-o", "dose.dcm", status=2)
    command("export", "elsewhere/plan.h5", "--deck", "plan.yaml", "-o", "dose.dcm")
    shutil.copy("case/plan", "copy.csv")
    assert "overwritten" in command("dvh", "elsewhere/plan.h5", "-o", "copy.csv", status=2)
    assert "DICOM file" in command("run", "plan.yaml", "--force", "-o", "case/ct/7", status=2)


@pytest.mark.parametrize("file", ["ct/7", "structures", "plan"])
def test_a_file_that_is_cut_short_is_named(file):
    write_case()
    command(*IMPORT, "generic")
    whole = Path("case", file).read_bytes()
    for length in range(133, len(whole), len(whole) // 60 | 1):
        Path("case", file).write_bytes(whole[:length])
        with pytest.raises(clatter.InputError, match=file):
            clatter.check("plan.yaml")


def test_damaged_compressed_pixels_do_not_take_the_process_down():
    write_ct("ct", numpy.zeros((2, 20, 20)), [0, 10], (0, 0), compression=uid.RLELossless)
    whole = Path("ct/7").read_bytes()
    header = whole.rindex(b"\xfe\xff\x00\xe0") + 8
    for offset in (0, 3, 4, 9):
        Path("ct/7").write_bytes(whole[: header + offset] + b"\x7f" + whole[header + offset + 1 :])
        with pytest.raises(clatter.InputError, match="7: its pixels"):
            clatter.check(on_ct())


@pytest.mark.parametrize(
    "syntax",
    [uid.ExplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian, uid.ExplicitVRBigEndian],
)
def test_each_transfer_syntax_gives_one_ct_whose_padding_is_air(syntax):
    write_ct("ct", numpy.zeros((2, 2, 5)), [0, 10], (0, 0))
    for k in range(2):
        image = pydicom.dcmread(f"ct/{7 * k}")
        stored = numpy.array(
            [[-9, 0, -9, -500, -9]] * 2, "<i2" if syntax.is_little_endian else ">i2"
        )
        elements = {
            "RescaleSlope": 1,
            "RescaleIntercept": 0,
            "PixelRepresentation": 1,
            "PixelData": stored.tobytes(),
        }
        plain = item(**{each.keyword: each.value for each in image} | elements)
        plain.add_new("PixelPaddingValue", "SS", -9)
        plain.file_meta = image.file_meta
        plain.file_meta.TransferSyntaxUID = syntax
        plain.save_as(f"ct/{7 * k}", enforce_file_format=True)
    assert_allclose(kept_patient(on_ct())[0][1, 1], [0, 1, 0.99, 0.5, 0], atol=0.003)
