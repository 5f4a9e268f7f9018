"""Spherical and cylindrical meshes, and tallies of one kind of particle."""

import numpy
import pytest
from numpy.testing import assert_allclose
from test_dicom import command

import clatter

CUBE = dict.fromkeys("xyz", [-5, 0, 5])
POINT = {"type": "isotropic", "position": [0.5, 0, 0], "energy": "100 keV"}
SHELLS = {"type": "spherical", "center": [0.5, 0, 0], "r": [0.5, 1, 2, 4]}
SHELLS_IN_PARTS = SHELLS | {
    "axis": [1, 2, 2],
    "phi": [-30, 50, 200, 330],
    "theta": [0, 40, 100, 180],
}


def run(source, fill="water", histories=2e5, others=(), **tallies):
    geometry = {"grid": CUBE, "fill": fill}
    return clatter.run(
        {"histories": histories, "geometry": geometry, "source": source, "tallies": tallies}
        | dict(others)
    )


def assert_within_errors(tally, expected):
    assert (abs(tally["mean"] - expected) <= 5 * tally["stderr"] + 1e-3 * expected).all()


def test_fluence_about_a_point_falls_with_the_square():
    result = run(POINT, "vacuum", shells=SHELLS_IN_PARTS | {"score": "fluence"})
    edges = numpy.array(SHELLS["r"])
    assert result["shells"]["mean"].dims == ("theta", "phi", "r")
    assert_within_errors(
        result["shells"], numpy.diff(edges) / numpy.diff(edges**3) * 0.75 / numpy.pi
    )


def test_a_beam_along_a_cylinder_lies_in_its_own_bins():
    beam = {"type": "pencil", "position": [1, -9, 1.5], "direction": [0, 1, 0], "energy": "1 MeV"}
    rings = {"type": "cylindrical", "score": "fluence", "center": [0, 0, 0], "axis": "y"}
    rings |= {"r": [0, 1, 2], "phi": [0, 180, 360], "z": [-3, 0, 1]}
    fluence = run(beam, "vacuum", rings=rings)["rings"]
    expected = numpy.zeros((2, 2, 2))
    expected[:, 1, 1] = 2 / (3 * numpy.pi)  # about y, the azimuth turns from x towards -z
    assert_within_errors(fluence, expected)


@pytest.mark.parametrize(
    "mesh", [SHELLS_IN_PARTS, SHELLS | {"type": "cylindrical", "z": [-2, 0, 3]}]
)
def test_an_even_source_gives_an_even_dose(mesh):
    result = run({"type": "volume", "energy": "1.5 keV"}, histories=2e6, round=mesh)
    assert_within_errors(result["round"], 1.5e-3 * 1.602177e-10 / 1000)


def test_a_round_mesh_is_saved_drawn_compared_and_exported(folder):
    tallies = {"shells": SHELLS_IN_PARTS, "kerma": SHELLS | {"score": "kerma"}}
    result = run(POINT, **tallies)
    assert run(POINT, others={"engine": {"vector_width": 1}}, **tallies).digest == result.digest
    result.save("a.h5")
    run(POINT, others={"seed": 2}, **tallies).save("b.h5")
    assert clatter.load("a.h5")["shells"].equals(result["shells"])
    assert "consistent" in command("compare", "a.h5", "b.h5")
    command("plot", "a.h5", "-o", "shells.svg")
    command("export", "a.h5", "-o", "shells.csv")
    assert len((folder / "shells.csv").read_text().splitlines()) == 1 + 27
    assert "CSV" in command("export", "a.h5", "-o", "shells.mha", status=2).upper()


def test_the_kinds_of_particle_share_the_deposits():
    tallies = {
        kind: {"score": "energy", "particle": kind} for kind in ("photon", "electron", "positron")
    }
    result = run(POINT | {"energy": "8 MeV"}, "bone", 5e4, all={"score": "energy"}, **tallies)
    assert all(result[kind]["mean"].sum() > 0 for kind in tallies)
    assert_allclose(sum(result[kind]["mean"] for kind in tallies), result["all"]["mean"], rtol=1e-9)


def test_the_fluence_of_electrons_adds_up_to_their_range():
    path = {"score": "fluence", "particle": "electron", "x": [-5, 5]}
    source = POINT | {"particle": "electron", "energy": "1 MeV"}
    result = run(
        source, histories=2e4, others={"physics": {"electron_cutoff": "10 keV"}}, path=path
    )
    # ESTAR's range is 0.4367 cm, and knock-on electrons add their own, shorter paths.
    assert 0.4367 < 1000 * result["path"]["mean"].item() < 1.1 * 0.4367
