"""Fits to measurements, which the validation cases under linac/ then predict others from."""

import re
from pathlib import Path

import pytest
from test_dicom import command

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
        ("a.mcc", MCC.replace("ENERGY", "WEDGE_ANGLE=30\nENERGY"), "has a WEDGE_ANGLE"),
        ("a.mcc", MCC.replace("ENERGY", "MODALITY=EL\nENERGY"), 'MODALITY "EL"'),
        ("a.mcc", MCC[:-12], "cut short"),
        ("a.mcc", FLAT, "fit does not converge on the scan"),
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
