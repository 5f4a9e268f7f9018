"""Runs the manual's console blocks as they are written, on small made-up files.

A page's commands run in order, in one folder. tests/docs runs the sh blocks.
"""

import itertools
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy
import pytest
from dicom_case import beam, opening, square, write_ct, write_plan, write_structures
from test_brachy import implant
from test_dicom import command

SOURCE = Path(__file__).resolve().parents[2]
MEASURED = SOURCE / "validation/linac"

# How each command that is not run here begins, and what runs it or why no test does.
NOT_RUN = {
    "clatter bench layouts deck.yaml": "slow to compile; tests/cli/measuring_test.cpp runs it",
    ("scripts/test", "scripts/site", "scripts/setup", "cmake -S", "cmake --build"): ".ci/run",
    ("scripts/quickstart", "cmake --install", "pip install", "sudo apt install"): "installs",
    ("scripts/build-wheel", "rattler-build", "cd build && cpack"): "builds a package",
    ("export PATH=", "python3 -m venv"): "only sets up the reader's shell",
    "python3 -m http.server": "serves until it is stopped",
    "python inputs/tg119.py": "optimises a whole plan; test_pyradplan.py runs the same engine",
    "scripts/benchmarks": "needs a GPU, and replaces the published figures",
    "rtkfdk": "needs RTK; scripts/check-rtk reconstructs an export with its library",
    "clang -x cl": "needs clang; scripts/compile-for-amd compiles the same kernels",
}

# Stands in for the program. It appends options that cut the work, and logs each call's status.
WRAPPER = """#!/bin/sh
few="--set histories=2e3 --set variance_reduction=none"
case "$*" in
  "run cbct.yaml"*) cut="$few --set source.rotation.views=2" ;;
  run*) cut=$few ;;
  verify*--criteria*) cut="--set histories=3e5" ;;
  verify*) cut="--set histories=3e5 --criteria criteria.yaml" ;;
  commission*) cut="--histories 1e5" ;;
  validate*) cut="nist/electrons/water" ;;
esac
"$PROGRAM" "$@" $cut
status=$?
echo "$status $*" >>calls.txt
exit $status
"""

# Open MPI on this machine alone, whoever the user is and however few the cores.
OPEN_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_oob_tcp_if_include": "lo",
}


def shown_commands(page):
    blocks = re.findall(r"^ *```console\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)
    pieces = re.split(r"^ *\$ ", "".join(blocks), flags=re.MULTILINE)
    return [piece.strip() for piece in pieces if piece.strip()]


SHOWN = {
    str(page.relative_to(SOURCE)): shown_commands(page)
    for page in [SOURCE / "README.md", *sorted(SOURCE.glob("docs/**/*.md"))]
}
TO_RUN = {
    page: left
    for page, lines in SHOWN.items()
    if (left := [line for line in lines if not any(map(line.startswith, NOT_RUN))])
}


def example(name, *words):
    Path(name).write_text(command("example", *words))


def scans(*names):
    """TG-71's output factors, and its depth doses of the 10 and 40 cm fields as PTW's files."""
    shutil.copy(MEASURED / "outputs.csv", ".")
    table = numpy.loadtxt(MEASURED / "depth-doses.csv", delimiter=",", skiprows=2)
    for name, field in zip(names, (10, 40), strict=True):
        rows = "".join(f"{10 * depth} {dose}\n" for size, _, depth, dose in table if size == field)
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(
            "BEGIN_SCAN_DATA\nBEGIN_SCAN 1\nENERGY=6\nSSD=1000\nSCAN_CURVETYPE=PDD\n"
            f"FIELD_INPLANE={10 * field}\nFIELD_CROSSPLANE={10 * field}\n"
            f"BEGIN_DATA\n{rows}END_DATA\nEND_SCAN 1\nEND_SCAN_DATA\n"
        )


def complete_export(*flags):
    """Adds a 6 cm cube of water to the plan in export/. clatter stands in for the TPS."""
    heights = range(-25, 30, 10)
    write_ct("export/ct", numpy.zeros((6, 6, 6)), heights, (-25, -25))
    body = ("Body", "EXTERNAL", [square(-30, 30, z) for z in heights], None)
    target = ("Target", "PTV", [square(-20, 20, z) for z in heights[2:4]], None)
    write_structures("export/rs.dcm", [body, target])
    command("import", "export", *flags, "-o", "tps.yaml")
    command("run", "tps.yaml", "--set", "histories=3e5")
    command("export", "tps.h5", "-o", "export/rtdose.dcm")
    # Wide limits allow the noise of few histories.
    Path("criteria.yaml").write_text(
        "{targets: {limit: 30%}, points: {limit: 30%, low_limit: 30%}, beams: {limit: 30%},"
        " gamma: {dose: 30%}}"
    )


def clinic():
    jaws = {"BeamLimitingDevicePositionSequence": [opening(axis, [-20, 20]) for axis in "XY"]}
    write_plan("export/rp.dcm", [beam(jaws, TreatmentMachineName="TB1")])
    complete_export(
        "--machine", "truebeam", "--calibration", "1cGy", "--depth", "max", "--ssd", "100"
    )
    shutil.copytree("export", "inbox/first")
    scans("6x/10.mcc", "6x/40.mcc")
    gaps = "".join(f"{gap},{1.5 + 98.5 * (gap + 1.8) / 120},100,1.5\n" for gap in (2, 6, 20))
    Path("gaps.csv").write_text("gap (mm),dose,open,blocked\n" + gaps)
    Path("scanner.csv").write_text("HU,Density\n-700,0.3\n0,1\n1200,1.8\n")


def afterloader():
    implant("export/rp.dcm")
    complete_export("--model", "microselectron-v2")


# What the reader of each page has at hand.
STAGES = {
    "docs/examples/brachytherapy.md": afterloader,
    "docs/examples/chamber.md": lambda: example("chamber.yaml", "chamber"),
    "docs/examples/cone-beam.md": lambda: example("cbct.yaml", "cbct"),
    "docs/examples/long-runs.md": lambda: example("deck.yaml"),
    "docs/examples/plan.md": clinic,
    "docs/examples/shielding.md": lambda: example("bunker.yaml", "bunker"),
    "docs/methods/validation.md": lambda: Path("tg195").mkdir(),
    "docs/reference/linac.md": lambda: scans("6x-10.mcc", "6x-30.mcc"),
}


def outputs(words):
    """The files that a call names, and those that the manual expects beside them."""
    flags = ("-o", "--json", "--plot", "--write")
    named = [name for flag, name in itertools.pairwise(words) if flag in flags]
    if words[0] == "run" and not named:
        return [Path(words[1]).stem + ".h5"]
    beside = {
        "stack.mha": ["stack.xml"],
        "sources": ["sources/photon-128.cl", "sources/photon-128.options"],
    }
    return named + [other for name in named for other in beside.get(name, [])]


@pytest.mark.parametrize("page", TO_RUN)
def test_a_pages_commands_succeed_and_write_their_files(page, folder):
    for line in TO_RUN[page]:
        words = shlex.split(line, comments=True)
        assert "clatter" in words or words[0] == "mkdir", f"add this to NOT_RUN: {line}"
    STAGES.get(page, lambda: None)()
    Path("bin").mkdir()
    Path("bin/clatter").write_text(WRAPPER)
    Path("bin/clatter").chmod(0o755)
    paths = {"PROGRAM": shutil.which("clatter"), "PATH": f"{folder}/bin:{os.environ['PATH']}"}
    for line in TO_RUN[page]:
        Path("calls.txt").write_text("")
        done = subprocess.run(
            ["bash", "-ec", line], env=os.environ | OPEN_MPI | paths, capture_output=True, text=True
        )
        said = f"{line}\n{done.stdout}{done.stderr}"
        if re.search("mpirun: command not found|built without MPI", said):
            pytest.skip("there is no MPI")
        calls = [call.split() for call in Path("calls.txt").read_text().splitlines()]
        assert done.returncode == 0, said
        assert calls or line.startswith("mkdir"), said
        for status, *words in calls:
            assert status == "0", said  # even where the shell's `||` hides it
            for name in outputs(words):
                assert Path(name).exists(), said


def test_what_is_listed_as_not_run_is_still_in_the_manual():
    lines = list(itertools.chain(*SHOWN.values()))
    assert [start for start in NOT_RUN if not any(line.startswith(start) for line in lines)] == []
