import shutil
from pathlib import Path

import pytest

import clatter

SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with a copy of inputs/."""
    shutil.copytree(SOURCE / "inputs", tmp_path / "inputs")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def deck():
    axis = {"from": -5, "to": 5, "bins": 10}
    return {
        "histories": 2e4,
        "geometry": {"grid": {"x": axis, "y": [-5, 0, 5], "z": axis}, "fill": "water"},
        "source": {
            "energy": "60 keV",
            "type": "pencil",
            "position": [0.2, 0.2, -9],
            "direction": [0, 0, 1],
        },
    }


@pytest.fixture(scope="session")
def vacuum():
    geometry = {"grid": {"x": [-8, 8], "y": [-8, 8], "z": [-8, 8]}, "fill": "vacuum"}
    source = {"energy": "1 MeV", "type": "isotropic", "position": [0, 0, 0]}
    return clatter.Engine().load({"histories": 2e4, "geometry": geometry, "source": source})
