"""The sparse matrix, against the dense tally of the same histories and against direct runs."""

import json
import signal
import subprocess
import time

import h5py
import numpy
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from test_dicom import command

import clatter

AXIS = {"from": -5, "to": 5, "bins": 20}
BEAM = {
    "type": "divergent",
    "energy": "2 MeV",
    "position": [0, 0, -20],
    "direction": [0, 0, 1],
    "distance": 20,
    "size": [6, 4],
}
GEOMETRY = {
    "grid": {"x": AXIS, "y": AXIS, "z": AXIS},
    "fill": "water",
    "shapes": [{"type": "slab", "axis": "z", "from": 0, "to": 2, "material": "air"}],
}
WEIGHTS = [1, 0, 2, 0.5, 1, 1, 0, 3, 1, 1, 1, 0]


def deck(threshold=0, histories=24e4, source=None, **tallies):
    return {
        "histories": histories,
        "geometry": GEOMETRY,
        "source": source or BEAM | {"beamlets": [4, 3]},
        "tallies": {"matrix": {"by": "beamlet", "sparse": {"threshold": threshold}}} | tallies,
    }


def columns(tally):
    return tally.values.reshape(len(tally), -1).T


def test_without_a_threshold_it_is_the_dense_tally_and_sums_to_the_open_field():
    turned = BEAM | {"rotation": {"axis": "x", "angle": 90}}
    sources = [BEAM | {"beamlets": [4, 3], "beamlet_weights": WEIGHTS}, turned]
    others = {"each": {"by": "beamlet"}, "all": {}}
    result = clatter.run(deck(source=sources, **others))
    dense = clatter.run(deck(source=sources) | {"tallies": others})
    assert isinstance(result["matrix"], scipy.sparse.csc_array)
    assert_allclose(result["matrix"].toarray(), columns(dense["each"]["mean"]), rtol=1e-12)
    assert_allclose(result["matrix"].sum(axis=1), dense["all"]["mean"].values.ravel(), rtol=1e-12)
    assert result["all"].equals(dense["all"])
    assert result.totals["source"].equals(dense.totals["source"])


def test_a_weighted_sum_is_the_run_of_those_fields():
    coarse = {axis: AXIS | {"bins": 4} for axis in "xyz"}
    matrix = clatter.run(deck(histories=6e5), set={f"tallies.matrix.{a}": coarse[a] for a in "xyz"})
    centres = [[x, y, 0] for y in (-4 / 3, 0, 4 / 3) for x in (-2.25, -0.75, 0.75, 2.25)]
    shares = 1 / numpy.linalg.norm(numpy.add(centres, [0, 0, 20]), axis=1) ** 3
    sources = [
        {key: BEAM[key] for key in ("type", "energy", "position")}
        | {"field": {"center": at, "normal": [0, 0, 1], "size": [1.5, 4 / 3]}, "weight": weight}
        for at, weight in zip(centres, shares * WEIGHTS, strict=True)
    ]
    direct = clatter.run(deck(0, 3e5, sources) | {"tallies": {"dose": coarse}})["dose"]
    ours = matrix["matrix"] @ WEIGHTS * shares.sum() / (shares @ WEIGHTS)
    scores = (ours - direct["mean"].values.ravel()) / direct["stderr"].values.ravel()
    assert 0.8 < numpy.sqrt(numpy.mean(scores**2)) < 1.7


@pytest.mark.filterwarnings("ignore:electrons are absorbed")
def test_the_threshold_is_set_in_tissue_and_the_loss_is_told():
    result = clatter.run(deck("5%", 24e5, each={"by": "beamlet"}), {"physics.electrons": "local"})
    dense = columns(result["each"]["mean"])
    water = numpy.repeat(abs(result.beamlets["z"].values - 1) > 1, 400)
    assert (dense[~water].max(axis=0) > dense[water].max(axis=0)).all()
    kept = numpy.where(dense >= 0.05 * dense[water].max(axis=0), dense, 0)
    assert_allclose(result["matrix"].toarray(), kept, rtol=1e-12)
    masses = numpy.where(water, 1, 0.001205)
    assert_allclose(
        result.beamlets.dropped_share, 1 - (masses @ kept).sum() / (masses @ dense).sum(), rtol=1e-3
    )

    near = (dense > dense[water].max(axis=0) / 2) & water[:, None]
    errors = columns(result["each"]["stderr"])[near] / dense[near]
    ratio = (result.beamlets["relative_error"] ** 2).mean() / (errors**2).mean()
    assert abs(ratio - 1) < 3 * (2 / errors.size) ** 0.5  # as chi-square


def test_every_number_of_batches_gives_one_digest():
    small = deck("1%", 24e3)
    assert clatter.run(small | {"batches": 7}).digest == clatter.run(small).digest


def test_scipy_reads_the_file_and_commands_take_a_column(folder):
    result = clatter.run(deck("1%"))
    result.save("matrix.h5")
    with h5py.File("matrix.h5") as file:
        group = file["tallies/matrix"]
        parts = tuple(group[name][:] for name in ("data", "indices", "indptr"))
        stored = scipy.sparse.csc_array(parts, shape=tuple(group.attrs["shape"]))
    assert_array_equal(stored.toarray(), result["matrix"].toarray())
    assert_array_equal(clatter.load("matrix.h5")["matrix"].data, stored.data)
    command("export", "matrix.h5", "--select", "beamlet=5", "-o", "five.csv")
    exported = numpy.genfromtxt("five.csv", delimiter=",", skip_header=1)
    assert_allclose(exported[:, -2], stored.toarray()[:, 5], rtol=1e-6)
    command("plot", "matrix.h5", "-o", "sum.png")
    assert "12 beamlets" in command("show", "matrix.h5")


def test_ranks_and_an_interrupted_run_give_the_same_matrix(folder):
    keys = deck("1%", 4e6, BEAM | {"beamlets": [8, 5]}, all={})
    whole = clatter.run(keys)
    (folder / "deck.yaml").write_text(json.dumps(keys))
    run = ["clatter", "run", "deck.yaml", "--resume", "--checkpoint", "1ms"]
    with subprocess.Popen(run) as first:
        while not (folder / "deck.h5").exists() and first.poll() is None:
            time.sleep(0.005)
        first.send_signal(signal.SIGINT)
    assert first.returncode == 130
    assert clatter.load("deck.h5").run["histories"] % 100_000 == 0
    assert "only with the `histories`" in command(*run[1:], "--set", "histories=8e6", status=2)
    alone = "--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo"
    subprocess.run(
        [*f"mpirun --allow-run-as-root --oversubscribe {alone} -n 2".split(), *run], check=True
    )
    resumed = clatter.load("deck.h5")
    assert (resumed.digest, resumed.run["ranks"]) == (whole.digest, 2)
    assert_array_equal(resumed["matrix"].data, whole["matrix"].data)
    assert resumed["all"].equals(whole["all"])


def test_a_hundred_thousand_beamlets_run():
    result = clatter.run(deck("10%", 2e5, BEAM | {"beamlets": [400, 250]}))
    assert result["matrix"].shape == (8000, 100_000)
    assert 0 < result["matrix"].nnz < 1e6
