"""Where a plan's photons go, against IEC 61217 as worked out by hand, and how many they are."""

import math

import numpy
import pytest
from dicom_case import beam, item, opening, write_plan
from numpy.testing import assert_allclose

import clatter

pytestmark = pytest.mark.filterwarnings("ignore::clatter.DeckWarning")

LEFT, BACK, HEAD = numpy.eye(3)
AXIS = {"from": -8, "to": 8, "bins": 32}
OFF_CENTRE = [opening("ASYMX", [20, 40]), opening("ASYMY", [0, 20])]  # about X = 3, Y = 1 cm

# The target alone, as a point, with an even fluence of 1e9 photons per cm2 for each MU.
BARE_MACHINE = """
jaw_distances: [40, 32]
leaves: {distance: 51, transmission: 2%, gap: 2 mm, tongue: 0.5 mm, boundaries: [-20, 20]}
modes:
  6X:
    spectrum: {top: 2 MeV, photons: [0, 1]}
    focal_spot: 0
    fluence: [[0, 1]]
    softening: [[0, 1]]
    head_scatter: {share: 0, distance: 11, width: 4, energy: 60%}
    electrons: {share: 0, distance: 11, width: 4, energy: 1 MeV}
    photons_per_mu: 1e9
"""


@pytest.fixture
def shine(vacuum, folder):
    def run(beams, tallies, position="HFS", changes=(), **keys):
        machine = BARE_MACHINE
        for old, new in changes:
            machine = machine.replace(old, new)
        (folder / "bare.yaml").write_text(machine)
        plan = write_plan("plan.dcm", beams, position)
        source = {"type": "plan", "file": plan, "machine": "bare.yaml"}
        return vacuum.run(source=source, tallies=tallies, **keys)

    return run


def plane(normal, up=HEAD, size=(40, 40), pixels=(1, 1), center=(0, 0, 0)):
    keys = {"center": center, "normal": normal, "up": up, "size": size, "pixels": pixels}
    return {"type": "detector", "score": "count"} | keys


def photons(result, name):
    return result[name]["mean"].sum("scatter").values


@pytest.mark.parametrize(
    ("position", "gantry", "collimator", "couch", "along", "x", "y"),
    [
        ("HFS", 0, 0, 0, BACK, LEFT, HEAD),
        ("HFS", 90, 0, 0, -LEFT, BACK, HEAD),
        ("HFS", 180, 0, 0, -BACK, -LEFT, HEAD),
        ("HFS", 0, 90, 0, BACK, HEAD, -LEFT),
        ("HFS", 0, 0, 90, BACK, -HEAD, LEFT),
        ("HFS", 90, 0, 270, -HEAD, BACK, -LEFT),
        ("HFS", 270, 270, 90, -HEAD, -LEFT, -BACK),
        ("HFP", 0, 0, 0, -BACK, -LEFT, HEAD),
        ("FFS", 0, 0, 0, BACK, -LEFT, -HEAD),
        ("FFP", 0, 0, 0, -BACK, LEFT, -HEAD),
        ("HFDL", 0, 0, 0, LEFT, -BACK, HEAD),
        ("HFDR", 0, 0, 0, -LEFT, BACK, HEAD),
        ("FFDL", 0, 0, 0, LEFT, BACK, -HEAD),
        ("FFDR", 90, 0, 0, BACK, -LEFT, -HEAD),
    ],
)
def test_an_aperture_lands_where_iec_says(shine, position, gantry, collimator, couch, along, x, y):
    first = {
        "GantryAngle": gantry,
        "BeamLimitingDeviceAngle": collimator,
        "PatientSupportAngle": couch,
        "IsocenterPosition": [10, -20, 30],
        "BeamLimitingDevicePositionSequence": OFF_CENTRE,
    }
    center = numpy.array([1, -2, 3]) + 3 * x + y
    result = shine([beam(first)], {"spot": plane(along, y, (2.01, 2.01), center=center)}, position)
    assert_allclose(photons(result, "spot"), 100 * 1e9 * 4, rtol=1e-3)


@pytest.mark.parametrize(
    ("start", "direction", "end", "from_front"),
    [(340, "CW", 20, 1), (20, "CC", 340, 1), (340, "CC", 20, 140 / 320), (0, "CW", 0, 0.5)],
)
def test_an_arc_turns_the_way_that_it_says(shine, start, direction, end, from_front):
    narrow = [opening("X", [-1, 1]), opening("Y", [-1, 1])]
    first = {
        "GantryAngle": start,
        "GantryRotationDirection": direction,
        "BeamLimitingDevicePositionSequence": narrow,
    }
    result = shine([beam(first, [{"GantryAngle": end}])], {"down": plane(BACK)})
    assert_allclose(photons(result, "down") / (100 * 1e9 * 0.04), from_front, atol=0.015)


def leaves(device, left, right):
    return opening(device, [*left, *right])


@pytest.mark.parametrize(
    ("device", "travel", "tracks"), [("MLCX", LEFT, HEAD), ("MLCY", HEAD, LEFT)]
)
def test_a_sliding_window_gives_its_gap_over_its_travel(shine, device, travel, tracks):
    bank = item(RTBeamLimitingDeviceType=device, LeafPositionBoundaries=[-50, 0, 50])
    jaws = [opening("X", [-50, 50]), opening("Y", [-50, 50])]
    first = {"BeamLimitingDevicePositionSequence": [*jaws, leaves(device, [-70] * 2, [-60, -50])]}
    last = {"BeamLimitingDevicePositionSequence": [leaves(device, [50] * 2, [60, 70])]}
    tallies = {
        name: plane(BACK, size=(3, 3), center=side * 2.5 * tracks + travel)
        for name, side in (("narrow", -1), ("wide", 1))
    }
    result = shine([beam(first, [last], [bank])], tallies, histories=1e6)
    for name, window in (("narrow", 1), ("wide", 2)):
        share = 0.02 + 0.98 * (window + 0.2) / 12  # the gap counts as so much more opening
        assert_allclose(photons(result, name) / (100 * 1e9 * 9), share, rtol=0.015)


def test_tongue_and_groove_cool_the_seam_of_two_segments(shine):
    bank = item(RTBeamLimitingDeviceType="MLCX", LeafPositionBoundaries=[-5, 0, 5])
    jaws = [opening("X", [-20, 20]), opening("Y", [-5, 5])]
    lower, upper = leaves("MLCX", [-30, 60], [30, 60]), leaves("MLCX", [60, -30], [60, 30])
    steps = [
        {"CumulativeMetersetWeight": 1},
        {"CumulativeMetersetWeight": 1, "BeamLimitingDevicePositionSequence": [upper]},
        {},
    ]
    shots = beam({"BeamLimitingDevicePositionSequence": [*jaws, lower]}, steps, [bank])
    result = shine([shots], {"seam": plane(BACK, size=(4, 0.3), pixels=(1, 3))}, histories=1e6)
    expected = numpy.array([1.02, 0.02**0.5 + 0.02, 1.02]) / 2
    assert_allclose(photons(result, "seam")[:, 0] / (100 * 1e9 * 0.4), expected, rtol=0.04)


@pytest.mark.parametrize("side", [4, 10])
def test_the_jaws_hide_head_scatter_as_the_error_function_says(shine, side):
    jaws = [opening(axis, [-5 * side, 5 * side]) for axis in "XY"]
    still = beam({"BeamLimitingDevicePositionSequence": jaws})
    changes = [
        (
            "share: 0, distance: 11, width: 4, energy: 60%",
            "share: 1, distance: 11, width: 4, energy: 20%",
        )
    ]
    middle = plane(BACK, size=(2, 2)) | {"energy_bins": ["0 MeV", "0.5 MeV"]}
    result = shine([still], {"middle": middle}, changes=changes, histories=4e6)
    seen = 1
    for jaw in (40, 32):
        # The edges of the opening, as seen from points across the detector, in the source's plane.
        scale = (100 - 11) / (100 - jaw) / (4 / math.sqrt(4 * math.log(2)))
        shifts = numpy.linspace(-0.95, 0.95, 20) * (jaw - 11) / (100 - 11)
        seen *= numpy.mean([math.erf((side / 2 * jaw / 100 + s) * scale) for s in shifts])
    assert_allclose(photons(result, "middle").sum() / (100 * 1e9 * 4), seen, rtol=0.05)


@pytest.mark.parametrize(
    ("angles", "along"),
    [
        (
            {"TableTopPitchAngle": 20.0},
            math.cos(math.radians(20)) * BACK - math.sin(math.radians(20)) * HEAD,
        ),
        (
            {"TableTopRollAngle": 20.0},
            math.cos(math.radians(20)) * BACK + math.sin(math.radians(20)) * LEFT,
        ),
    ],
)
def test_pitch_raises_the_head_and_roll_lowers_the_left(shine, angles, along):
    """So a vertical beam goes on towards the feet, or towards the left."""
    narrow = {"BeamLimitingDevicePositionSequence": [opening("X", [-1, 1]), opening("Y", [-1, 1])]}
    spot = plane(BACK, size=(0.4, 0.4), center=6 * along)
    assert_allclose(
        photons(shine([beam(narrow | angles)], {"spot": spot}), "spot"), 100 * 1e9 * 0.04, rtol=1e-3
    )


def wedged(kind, name, angle, orientation=0, **more):
    wedge = item(
        WedgeNumber=1, WedgeType=kind, WedgeID=name, WedgeAngle=angle, WedgeOrientation=orientation
    )
    return beam(NumberOfWedges=1, WedgeSequence=[wedge], **more)


@pytest.mark.parametrize(("orientation", "thin"), [(0, HEAD), (180, -HEAD)])
def test_a_dynamic_wedge_follows_the_fit_to_its_golden_table(shine, orientation, thin):
    def until(y):
        golden = -0.03694 + 1.17709 * numpy.exp(0.09214 * numpy.array([0, y]))
        return golden @ [1 - 1 / 3, 1 / 3]  # tan 30 over tan 60

    tallies = {f"at{y + 3}": plane(BACK, size=(8, 1), center=y * thin) for y in (-3, 0, 3)}
    result = shine(
        [wedged("DYNAMIC", "EDW30OUT" if orientation else "EDW30IN", 30, orientation)],
        tallies,
        histories=1e6,
    )
    found = [photons(result, name).item() / (100 * 1e9 * 8) for name in tallies]
    assert_allclose(found, [until(y) / until(4.5) for y in (-3, 0, 3)], rtol=0.012)


def test_a_motorised_wedge_attenuates_its_share_as_nist_says(shine):
    """Lead takes 0.0513 cm2/g out of 1.5 MeV photons, coherent scattering aside."""
    lead = "wedges: {60: {material: lead, thickness: [[-10, 4], [10, 0]]}}\n    photons_per_mu"
    line = "{top: 1.505 MeV, photons: [" + "0, " * 149 + "1]}"
    place = [{"WedgePositionSequence": [item(WedgePosition=where)]} for where in ("IN", "OUT")]
    steps = [{"CumulativeMetersetWeight": 1.5}, {"CumulativeMetersetWeight": 1.5} | place[1], {}]
    shot = wedged("MOTORIZED", "1", 60, 270, first=place[0], later=steps)
    tallies = {f"at{x + 4}": plane(BACK, size=(1, 8), center=x * LEFT) for x in (-4, 4)}
    changes = [("photons_per_mu", lead), ("{top: 2 MeV, photons: [0, 1]}", line)]
    result = shine([shot], tallies, changes=changes, histories=2e6)
    found = [photons(result, name).item() / (100 * 1e9 * 8) for name in tallies]
    assert_allclose(
        found, 0.25 + 0.75 * numpy.exp(-0.0513 * 11.35 * numpy.array([2.8, 1.2])), rtol=0.015
    )


def two_layers(enhanced):
    """The first is open for x > 0, and the second for y > 5 mm."""
    edges = [[-50, 0, 50], [-55, 5, 55]]
    positions = [[0, 0, 90, 90], [90, -90, 90, 90]]
    if not enhanced:
        names = ["MLCX1", "MLCX2"]
        banks = [
            item(RTBeamLimitingDeviceType=n, LeafPositionBoundaries=e)
            for n, e in zip(names, edges, strict=True)
        ]
        jaws = [opening("X", [-50, 50]), opening("Y", [-50, 50])]
        return beam(
            {"BeamLimitingDevicePositionSequence": [*jaws, *map(opening, names, positions)]},
            devices=banks,
        )
    devices, openings = [], []
    parts = [("130330", 0.0, None, [-50, 50]), ("130330", 90.0, None, [-50, 50])]
    parts += [("130331", 0.0, e, p) for e, p in zip(edges, positions, strict=True)]
    for index, (code, angle, own, places) in enumerate(parts, 1):
        devices.append(
            item(
                DeviceIndex=index,
                DeviceTypeCodeSequence=[item(CodeValue=code)],
                BeamModifierOrientationAngle=angle,
            )
        )
        if own:
            devices[-1].ParallelRTBeamDelimiterDeviceSequence = [
                item(NumberOfParallelRTBeamDelimiters=2, ParallelRTBeamDelimiterBoundaries=own)
            ]
        openings.append(item(ReferencedDeviceIndex=index, ParallelRTBeamDelimiterPositions=places))
    first = {
        "BeamLimitingDevicePositionSequence": [],
        "EnhancedRTBeamLimitingOpeningSequence": openings,
    }
    return beam(
        first,
        EnhancedRTBeamLimitingDeviceDefinitionFlag="YES",
        EnhancedRTBeamLimitingDeviceSequence=devices,
    )


def test_two_layers_multiply_in_both_forms(shine):
    tallies = {
        f"at{i}": plane(BACK, size=(2, 2), center=x * LEFT + y * HEAD)
        for i, (x, y) in enumerate([(3, 3), (-3, 3), (3, -3), (-3, -3)])
    }
    changes = [("transmission: 2%", "transmission: 30%"), ("gap: 2 mm", "gap: 0")]
    results = [
        shine([two_layers(form)], tallies, changes=changes, histories=2e6) for form in (False, True)
    ]
    found = [photons(results[0], name).item() / (100 * 1e9 * 4) for name in tallies]
    assert_allclose(found, [1, 0.3, 0.3, 0.09], rtol=0.03)
    assert results[0].run["digest"] == results[1].run["digest"]


def test_set_up_beams_are_passed_over_and_fractions_multiply(shine):
    beams = [beam(TreatmentDeliveryType="SETUP", NumberOfWedges=1), beam()]
    result = shine(beams, {"all": plane(BACK)}, scale={"fractions": "all"})
    assert_allclose(photons(result, "all"), 5 * 100 * 1e9 * 100, rtol=1e-3)


@pytest.mark.parametrize(
    ("faulty", "words"),
    [
        (beam(NumberOfWedges=1), "a wedge"),
        (beam(NumberOfBlocks=2), "a block"),
        (beam(NumberOfBoli=1), "a bolus"),
        (beam(RadiationType="ELECTRON"), "electrons"),
        (beam(devices=[item(RTBeamLimitingDeviceType="MLCX3")]), "a collimator of type"),
        (beam({"TableTopPitchAngle": 2.0}, [{"TableTopPitchAngle": 3.0}]), "moving table"),
        (wedged("STANDARD", "W30", 30), "no 30 degree wedge"),
        (wedged("DYNAMIC", "VW30", 30), "a wedge of the type"),
        (beam({"NominalBeamEnergy": 18}), "the mode 18X"),
        (beam(NumberOfControlPoints=3), "lacks some of its control points"),
        (beam(NumberOfWedges=0, WedgeSequence=[item(WedgeNumber=1)]), "WedgeSequence"),
        (beam(CompensatorSequence=[item(CompensatorNumber=1)]), "CompensatorSequence"),
        (beam(GeneralAccessorySequence=[item(GeneralAccessoryID="Tray")]), "an accessory"),
        (beam(TotalBlockTrayFactor=0.96), "TotalBlockTrayFactor"),
        (beam(PrimaryDosimeterUnit="MINUTE"), "MINUTE"),
        (beam(later=[{"SnoutPosition": 90.0}]), r"the attribute \(300A,030D\)"),
        (beam(GantryAngle=90), r"the attribute \(300A,011E\)"),
        (beam({"BeamLimitingDevicePositionSequence": [opening("X", [0, 9])]}), "bound its field"),
        (
            beam(devices=[item(RTBeamLimitingDeviceType="MLCX", LeafPositionBoundaries=[0, 9])]),
            "where its collimator MLCX starts",
        ),
        (beam(later=[{"CumulativeMetersetWeight": 1}]), "from 0 to 1"),
        (beam({"CumulativeMetersetWeight": 1}), "from 1 to 2"),
        (beam({"TableTopLateralPosition": 0}, [{"TableTopLateralPosition": 5}]), "moving table"),
        (
            beam({"PatientSupportRotationDirection": "CW"}, [{"PatientSupportAngle": 90}]),
            "the long way",
        ),
        (
            beam({"GantryRotationDirection": "CW"}, [{"GantryAngle": 5}, {"GantryAngle": 3}]),
            "the long way",
        ),
        (beam({"GantryRotationDirection": "NONE"}, [{"GantryAngle": 90}]), "which way"),
    ],
)
def test_what_is_not_modelled_is_refused_by_name(shine, faulty, words):
    with pytest.raises(clatter.InputError, match=f"beam 1 .*{words}"):
        shine([faulty], {})


def in_water(ssd, histories, **source):
    across = {"from": -15, "to": 15, "bins": 10}
    grid = {"x": across, "y": {"from": 0, "to": 25, "bins": 25}, "z": across}
    field = {"isocenter": [0, 100 - ssd, 0], "jaws": {"x": [-5, 5], "y": [-5, 5]}}
    return {
        "histories": histories,
        "geometry": {"grid": grid, "fill": "water"},
        "source": {"type": "linac", "mode": "6X", "monitor_units": 100} | field | source,
        "tallies": {"depth": {"x": [-2, 2], "z": [-2, 2], "y": [8, 12]}},
    }


def test_a_field_gives_the_calibration_that_is_stated():
    """The validation cases linac/calibration do so to 0.5%, for both conventions."""
    calibration = {"dose": "0.8 cGy/MU", "depth": 10, "ssd": 90}
    dose = clatter.run(in_water(90, 1e7, calibration=calibration))["depth"]["mean"].item()
    assert_allclose(dose, 0.8, rtol=0.01)


@pytest.mark.parametrize("mode", ["6X", "10X", "15X", "6FFF", "10FFF"])
def test_the_generic_linac_has_the_calibration_that_it_says(vacuum, mode):
    """Its photons_per_mu came from transport, and a calibration comes from the pencil kernels."""
    stated = {"calibration": {"dose": "1 cGy", "depth": "max", "ssd": 100}}
    sources = [in_water(100, 0, mode=mode, **keys)["source"] for keys in ({}, stated)]
    scales = [vacuum.run(source=each, histories=100, tallies={}).run["scale"] for each in sources]
    # That was in a column 2 cm wide, in which an unflattened beam is up to 1% under its axis.
    assert_allclose(*scales, rtol=0.012 if "FFF" in mode else 0.005)
