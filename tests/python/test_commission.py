"""Fits to measurements, which the validation cases under linac/ then predict others from."""

import functools
import re
from pathlib import Path

import pytest
import yaml
from dicom_case import beam, item, opening, write_plan
from test_dicom import command
from test_linac import BACK, photons, plane

DATA = Path(__file__).resolve().parents[2] / "validation/linac"
SCANS = Path(__file__).resolve().parents[3] / "shared/samples/beams"
QUICKLY = ["-o", "linac.yaml", "--histories", "1e5"]
CALIBRATED = [*QUICKLY, "--calibration", "1cGy", "--depth", "max", "--ssd", "100"]


def test_a_fit_to_three_fields_gives_the_machine_of_the_validation_case(folder):
    files = [DATA / "depth-doses.csv", DATA / "outputs.csv"]
    calibration = ["--calibration", "0.8 cGy/MU", "--depth", "10", "--ssd", "90"]
    said = command(
        "commission", *files, "--mode", "6X", *calibration, *QUICKLY, "--plot", "fit.svg"
    )
    assert said.count("100.0%") == 3
    assert "40 x 40, SSD 100, depth dose" in (folder / "fit.svg").read_text()
    check = ["validate", DATA / "output-factors.yaml", "--full", "--all", "--set", "histories=3e6"]
    differences = re.findall(
        r"([+-][\d.]+)%", command(*check, "--set", "source.machine=linac.yaml")
    )
    assert abs(sum(map(float, differences)) / 10) < 4


@pytest.mark.skipif(not SCANS.is_dir(), reason="the sample files are absent")
def test_real_scans_of_an_unflattened_beam_are_fitted():
    said = command("commission", SCANS / "30x30FFFxy.mcc", *CALIBRATED)
    assert "10FFF: without a depth dose" in said
    assert [float(rate) > 95 for rate in re.findall(r"([\d.]+)%\n", said)] == [True, True]


MCC = """BEGIN_SCAN_DATA
BEGIN_SCAN 1
ENERGY=6.00
SSD=900.00
FIELD_INPLANE=100
FIELD_CROSSPLANE=100
SCAN_CURVETYPE=PDD
BEGIN_DATA
10 1
END_DATA
END_SCAN 1
"""
FLAT = MCC.replace("10 1\n", "".join(f"{depth} 1\n" for depth in range(20, 300, 40)))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.mcc", MCC, "a.mcc:2: this scan has too few points"),
        ("a.mcc", MCC.replace("ENERGY", "COLL_ANGLE=30\nENERGY"), "has a COLL_ANGLE"),
        ("a.mcc", MCC.replace("ENERGY", "MODALITY=EL\nENERGY"), 'MODALITY "EL"'),
        ("a.mcc", MCC[:-12], "cut short"),
        ("a.mcc", FLAT, "fit does not converge on the scan"),
        ("a.mcc", FLAT.replace("ENERGY", "WEDGE_ANGLE=30\nENERGY"), "needs a profile along"),
        ("a.asc", "$NUMS 001\n$STOM\n%FLSZ 100*100\n<0 0 10 1>\n", "cut short"),
        ("a.asc", "%FSZ 100 100\n%SSD 900\n%BMT ELE 6.0\n:EOM\n", '%BMT "ELE 6.0"'),
        ("a.csv", "field,depth,dose\n10,1,1\n", "head the columns"),
        ("a.csv", "field,ssd,depth,output\n100,900,100,1\n200,900,100,1.1\n", "check the unit"),
        ("a.csv", "field (mm),ssd,depth,output\n100,90,10,1\n200,90,10,1.1\n", "add --mode"),
    ],
)
def test_what_cannot_be_fitted_is_refused(folder, name, text, words):
    (folder / name).write_text(text)
    assert words in command("commission", name, *CALIBRATED, status=2)
    assert not (folder / "linac.yaml").exists()


def test_flattened_and_unflattened_scans_are_not_fitted_as_one(folder):
    (folder / "a.mcc").write_text(FLAT + FLAT.replace("ENERGY", "BLOCK=FFF\nENERGY"))
    assert "several beams" in command("commission", "a.mcc", "--mode", "6X", *CALIBRATED, status=2)


def test_a_calibration_is_asked_for_whole():
    said = command("commission", DATA / "outputs.csv", *QUICKLY, "--calibration", "1cGy", status=2)
    assert "--calibration 1cGy --depth 10 --ssd 90" in said


def test_one_scan_in_three_formats_gives_one_machine(folder):
    """A depth dose that no beam has, so that a miss under --strict shows too."""
    rows = [(d, round(100 * 0.995**d * (1.05 if d == 120 else 1), 2)) for d in range(40, 300, 40)]
    iba = "".join(f"= \t0.0\t0.0\t{d}\t{dose}\r\n" for d, dose in reversed(rows))
    w2cad = "".join(f"<+000.0 +000.0 {d:+06.1f} {dose:+.2f}>\n" for d, dose in rows)
    files = {
        "iba.asc": f":MSR 1 # No.\r\n%SCN DPT\r\n%FSZ 100\t100\r\n%BMT PHO 6.0\r\n%SSD 1000\r\n"
        f"{iba}:EOM\r\n",
        "w2cad.asc": f"$NUMS 001\n$STOM\n%BMTY PHO\n%FLSZ 100*100\n%TYPE OPD\n%SSD 1000\n"
        f"{w2cad}$ENOM\n",
        "table.csv": "field,ssd,depth (mm),dose\n" + "".join(f"10,100,{d},{v}\n" for d, v in rows),
    }
    machines = set()
    for name, text in files.items():
        (folder / name).write_text(text)
        said = command(
            "commission", name, "--mode", "6X", *CALIBRATED, "--force", "--strict", status=1
        )
        assert re.search(r"High dose +-[234]\.\d% +2% +MISSED", said)
        machines.add((folder / "linac.yaml").read_text())
    assert len(machines) == 1


def sweep(scene, machine, mode, layers, swept, gap):
    """The photons on the axis while one layer is shut, or open, or sweeps a gap over 12 cm."""

    def positions(layer, middle):
        pairs = len(layers[layer]) - 1
        ends = {"open": (-130, 130), "blocked": (90, 90)}.get(gap if layer == swept else "open")
        low, high = ends or (middle - gap / 2, middle + gap / 2)
        return opening(layer, [low] * pairs + [high] * pairs)

    banks = [item(RTBeamLimitingDeviceType=k, LeafPositionBoundaries=e) for k, e in layers.items()]
    jaws = [opening("X", [-15, 15]), opening("Y", [-15, 15])]
    first, last = (
        {"BeamLimitingDevicePositionSequence": [*jaws, *(positions(k, at) for k in layers)]}
        for at in (-60, 60)
    )
    filters = [item(FluenceMode="NON_STANDARD", FluenceModeID="FFF")] * mode.endswith("FFF")
    write_plan("sweep.dcm", [beam(first, [last], banks, PrimaryFluenceModeSequence=filters)])
    calibration = {"dose": "1 cGy", "depth": 10, "ssd": 90}
    source = {"type": "plan", "file": "sweep.dcm", "machine": machine, "calibration": calibration}
    result = scene.run(source=source, tallies={"axis": plane(BACK, size=(2.4, 2.4))}, histories=2e6)
    return photons(result, "axis").item()


@pytest.mark.filterwarnings("ignore::clatter.DeckWarning")
@pytest.mark.parametrize(
    ("machine", "mode", "layers", "transmission", "gap"),
    [
        ("agility", "6X", {"MLCX": range(-200, 201, 5)}, 0.5, 0.15),
        (
            "truebeam",
            "6X",
            {"MLCX": [*range(-200, -100, 10), *range(-100, 100, 5), *range(100, 201, 10)]},
            1.5,
            1.8,
        ),
        (
            "halcyon",
            "6FFF",
            {"MLCX1": range(-140, 141, 10), "MLCX2": range(-145, 146, 10)},
            0.33,
            0.34,
        ),
    ],
)
def test_sweeping_gaps_give_back_the_leaves(
    folder, vacuum, machine, mode, layers, transmission, gap
):
    layers = {name: list(edges) for name, edges in layers.items()}
    text = "gap (mm),dose,open,blocked\n"
    for swept in layers:
        read = functools.cache(functools.partial(sweep, vacuum, machine, mode, layers, swept))
        text += "".join(f"{w},{read(w)},{read('open')},{read('blocked')}\n" for w in (2, 6, 20))
    (folder / "gaps.csv").write_text(text)
    start = ["--machine", "truebeam", "--leaves", "hd120", "--mode", mode]
    command("commission", "--sweeping-gaps", "gaps.csv", *start, *CALIBRATED)
    [fitted] = yaml.safe_load((folder / "linac.yaml").read_text())["leaves"]
    assert float(fitted["transmission"][mode][:-1]) == pytest.approx(transmission, rel=0.02)
    assert float(fitted["gap"][mode][:-3]) == pytest.approx(gap, abs=0.05)
    assert fitted["gap"]["15X"] == "0.98 mm"


def test_small_fields_alone_are_relative_to_ten_cm_and_commission_no_mode(folder):
    (folder / "small.csv").write_text("field,ssd,depth,output\n3,90,10,0.4\n4,90,10,0.415\n")
    assert "does not converge" in command(
        "commission", "small.csv", "--mode", "6X", *CALIBRATED, status=2
    )
    (folder / "small.csv").write_text("field,ssd,depth,output\n3,90,10,0.86\n4,90,10,0.9\n")
    command("commission", "small.csv", "--mode", "6FFF", "--machine", "halcyon", *CALIBRATED)
    mode = yaml.safe_load((folder / "linac.yaml").read_text())["modes"]["6FFF"]
    assert "not been commissioned" in mode["caution"]
