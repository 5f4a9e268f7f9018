"""Phase spaces written here byte by byte, and other programs' own where they are present."""

import json
import struct
from pathlib import Path

import numpy
import pytest
from numpy.testing import assert_allclose
from test_dicom import command

import clatter

SAMPLES = Path(__file__).resolve().parents[3] / "shared/samples/phase-spaces"
CUBE = {"grid": {"x": [-20, 20], "y": [-20, 20], "z": [-20, 20]}, "fill": "vacuum"}


def write_iaea(rows, originals, order="<"):
    """Each row is a type, an energy, x, y, u, v and a weight."""
    records = numpy.zeros(len(rows), [("type", "i1"), ("values", f"{order}6f4"), ("latch", "i4")])
    records["type"], records["values"] = numpy.array(rows)[:, 0], numpy.array(rows)[:, 1:]
    records.tofile("beam.IAEAphsp")
    blocks = {
        "FILE_TYPE": 0,
        "RECORD_CONTENTS": "1 // X is stored ?\n1\n0\n1\n1\n1\n1\n0\n1\n2",
        "RECORD_CONSTANT": 90.0,
        "RECORD_LENGTH": 29,
        "BYTE_ORDER": 1234 if order == "<" else 4321,
        "ORIG_HISTORIES": originals,
        "PARTICLES": len(rows),
    }
    Path("beam.IAEAheader").write_text(
        "".join(f"${key}:\n{text}\n\n" for key, text in blocks.items())
    )
    return "beam.IAEAphsp"


def deck(file, histories, tallies=None, **source):
    placed = {"type": "phase_space", "file": file, "position": [0, 0, 0], "direction": [0, 0, 1]}
    return {
        "histories": histories,
        "geometry": CUBE,
        "source": placed | source,
        "tallies": tallies or {},
    }


def total(result, name):
    return result.totals[name]["mean"].item()


@pytest.mark.parametrize("order", "<>")
def test_particles_keep_their_kinds_weights_and_directions(order):
    rows = [
        (1, -2, 0, 0, 1, 0, 3),
        (-2, 5, 0, 0, 0, 0, 0.5),
        (3, 1, 0, 0, 0, -1, 1),
        (4, 9, 0, 0, 0, 0, 1),
    ]
    with pytest.warns(clatter.DeckWarning, match="1 of its 4 particles, with 48.6% of the energy"):
        result = clatter.run(deck(write_iaea(rows, 10, order), 40_000))
    for face, energy in {"x_max": 0.6, "z_min": 0.25, "y_min": 0.2022}.items():
        assert_allclose(total(result, f"escaped_{face}"), energy, rtol=1e-3)


def test_the_plane_goes_where_the_deck_puts_it():
    # Along +x with z up, the file's x runs along y, and its y along z.
    spot = {
        "type": "detector",
        "center": [15, 1 + 3 + 7.5, 2 - 4],
        "normal": [1, 0, 0],
        "size": [0.1, 0.1],
    }
    file = write_iaea([(1, 2, 3, -4, 0.6, 0, 1)], 1)
    tallies = {"spot": spot | {"pixels": [1, 1]}}
    result = clatter.run(deck(file, 100, tallies, position=[5, 1, 2], direction=[1, 0, 0]))
    assert_allclose(result["spot"]["mean"].sum(), 2)


def test_egs_energies_lose_the_rest_mass_and_a_second_crossing_is_left_out():
    rows = [(1 << 30, -2.511, 1), (1 << 29, 1.511, -2), (1 << 31, 7, 1), (5, 3, 1)]
    records = [
        struct.pack("<I6f", latch, energy, 0, 0, 0, 0, weight) for latch, energy, weight in rows
    ]
    Path("a.egsphsp1").write_bytes(
        struct.pack("<5s2i3f3x", b"MODE0", 4, 2, 7, 1, 8) + b"".join(records)
    )
    with pytest.warns(clatter.DeckWarning, match="crossed the plane before"):
        result = clatter.run(deck("a.egsphsp1", 40_000))
    assert_allclose(total(result, "escaped_z_max"), (2 + 3) / 8, rtol=1e-3)
    assert_allclose(total(result, "escaped_z_min"), 2 * (1 + 1.022) / 8, rtol=1e-3)


def random_photons(count):
    rows = numpy.zeros((count, 7))
    rows[:, [0, 6]] = 1
    rows[:, 1] = numpy.random.default_rng(1).uniform(0.01, 0.1, count)
    return write_iaea(rows, count), rows[:, 1]


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        ({}, {"batches": 200}),
        ({"reuse": 1}, {"batches": 200}),
        ({"reuse": [30, 30]}, {"batches": 200}),
        ({}, {"stop": {"time": "1 h"}, "batches": 400}),
    ],
)
def test_error_bars_hold_the_noise_of_the_file_however_it_is_reused(source, keys):
    file, energies = random_photons(2000)
    result = clatter.run(deck(file, 128000, **source) | keys)
    assert_allclose(result.totals["source"]["stderr"], energies.std() / 2000**0.5, rtol=0.2)
    Path("again.yaml").write_text(result.deck)
    assert clatter.run("again.yaml").digest == result.digest


@pytest.mark.parametrize(("together", "originals"), [(1, 20000), (10, 200), (10, 2000)])
def test_error_bars_are_those_of_the_original_histories(together, originals):
    rows = numpy.zeros((2000, 7))
    rows[:, [0, 6]] = 1
    energies = numpy.random.default_rng(1).uniform(0.01, 0.1, 2000 // together)
    rows[:, 1] = energies.repeat(together)
    rows[::together, 1] *= -1
    histories = numpy.zeros(originals)
    histories[: len(energies)] = together * energies
    source = clatter.run(deck(write_iaea(rows, originals), 1e5) | {"batches": 500}).totals["source"]
    assert_allclose(source["stderr"], histories.std() / originals**0.5, rtol=0.2)


def test_a_run_of_one_particle_has_no_error_bar():
    result = clatter.run(deck(random_photons(2000)[0], 1e4, reuse=1e5))
    assert numpy.isnan(result.totals["source"]["stderr"])


def test_a_run_is_extended_with_honest_error_bars():
    file, energies = random_photons(2000)
    Path("deck.yaml").write_text(json.dumps(deck(file, 8000) | {"batches": 100}))
    command("run", "deck.yaml")
    command("run", "deck.yaml", "--set", "histories=20000", "--resume")
    source = clatter.load("deck.h5").totals["source"]
    assert_allclose(source["mean"], energies.mean(), rtol=1e-4)
    assert_allclose(source["stderr"], energies.std() / 2000**0.5, rtol=0.2)


@pytest.mark.parametrize("count", [100_000, 2_500_000])
def test_a_short_run_samples_the_whole_of_a_sorted_file_whatever_the_batches(count):
    rows = numpy.ones((count, 7)) * [1, 0, 0, 0, 0, 0, 1]
    rows[:, 1] = numpy.linspace(0.01, 0.09, count)
    file = write_iaea(rows, count)
    results = [clatter.run(deck(file, count // 10) | {"batches": each}) for each in (2, 7)]
    assert results[0].digest == results[1].digest
    assert_allclose(total(results[0], "source"), 0.05, rtol=0.025)
    assert_allclose(total(clatter.run(deck(file, 2 * count)), "source"), 0.05, rtol=1e-6)


def test_a_file_that_is_cut_short_or_damaged_is_refused():
    file = write_iaea([(1, 1, 0, 0, 0, 0, 1), (1, 1, 0, 0, 2, 0, 1)], 5)
    with pytest.raises(clatter.InputError, match="particle 2 has a value"):
        clatter.check(deck(file, 10))
    Path(file).write_bytes(Path(file).read_bytes()[:-1])
    with pytest.raises(clatter.InputError, match="holds 1 particles, and its header says 2"):
        clatter.check(deck(file, 10))


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are absent")
def test_real_files_give_what_their_headers_say():
    result = clatter.run(deck(SAMPLES / "test.IAEAheader", 8193))
    assert_allclose(
        total(result, "source"), (5958 * 1.525 + 2232 * 8.88 + 3 * 3.53) / 5e4, rtol=1e-3
    )
    for name, words, originals in ("EX16MVp", 8, 15_000), ("EX10MeVe", 7, 50_000):
        rows = numpy.fromfile(SAMPLES / f"{name}.egsphsp1", "<f4").reshape(-1, words)[1:]
        rest = numpy.array([0, 0.511, -0.511])[rows.view("<u4")[:, 0] >> 29]
        result = clatter.run(deck(SAMPLES / f"{name}.egsphsp1", 20 * len(rows)))
        energy = (abs(rows[:, 1]) + rest) @ rows[:, 6] / originals
        assert_allclose(total(result, "source"), energy, rtol=1e-3)
