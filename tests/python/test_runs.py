import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import xarray as xr

import clatter


def command(*words):
    return subprocess.run(["clatter", *words], capture_output=True, text=True, check=False)


def test_a_file_gives_the_commands_result():
    assert command("run", "inputs/slabs.yaml", "--set", "histories=2e4").returncode == 0
    result = clatter.run("inputs/slabs.yaml", set={"histories": 2e4})
    assert result.digest == clatter.load("slabs.h5").digest
    for name in result:
        stored = xr.open_dataset("slabs.h5", group=f"tallies/{name}", engine="h5netcdf")
        for key in stored.variables:
            np.testing.assert_array_equal(result[name][key], stored[key])
    assert result.run.keys() == xr.open_dataset("slabs.h5", group="run").attrs.keys()


def test_a_dict_is_read_as_yaml_is(deck):
    Path("deck.yaml").write_text(json.dumps(deck))
    deck["source"]["position"] = np.array([0.2, 0.2, -9])
    deck["geometry"]["grid"]["y"] = np.linspace(-5, 5, 3, dtype=np.float32)
    deck["seed"] = np.int64(1)
    assert clatter.run(deck).digest == clatter.run("deck.yaml").digest


def test_transmission_is_nists(deck):
    behind = {"type": "detector", "score": "count", "center": [0, 0, 9], "normal": [0, 0, 1]}
    result = clatter.run(deck, {"tallies": {"behind": behind | {"size": [1, 1], "pixels": [1, 1]}}})
    direct = result["behind"].sel(scatter="unscattered").squeeze()
    assert abs(direct["mean"] - np.exp(-0.2059 * 10)) < 4 * direct["stderr"]
    assert result.totals["source"]["mean"].item() == pytest.approx(0.06)


def test_scale_makes_values_absolute_but_not_the_file(deck):
    plain = clatter.run(deck)
    scaled = clatter.run(deck, {"scale": {"particles": 1e9}})
    np.testing.assert_allclose(scaled["dose"]["mean"], 1e9 * plain["dose"]["mean"])
    scaled.save("scaled.h5")
    xr.testing.assert_identical(clatter.load("scaled.h5")["dose"], scaled["dose"])


def test_values_are_views_that_outlive_their_result(deck):
    result = clatter.run(deck)
    values = result["dose"]["mean"].values
    expected = values.copy()
    del result
    clatter.run(deck, {"seed": 2})
    assert not values.flags.owndata and not values.flags.writeable
    np.testing.assert_array_equal(values, expected)


def test_a_scene_gives_each_run_the_digest_of_its_own_deck(deck):
    scene = clatter.Engine().load(deck)
    moved = deck["source"] | {"position": [1, 2, -9], "energy": "90 keV"}
    organs = {"organs": {"type": "regions"}}
    for keys in ({"source": moved}, {}, {"tallies": organs, "seed": 5, "histories": 1e3}):
        assert scene.run(**keys).digest == clatter.run(deck | keys).digest
    with pytest.raises(clatter.InputError, match="a scene keeps its geometry"):
        scene.run(set={"geometry.fill": "air"})


def test_an_output_is_the_commands_job(deck):
    deck |= {"batch_size": 2000}
    first = clatter.run(deck, output="a.h5")
    assert clatter.load("a.h5").digest == first.digest
    with pytest.raises(clatter.InputError, match="a.h5 exists"):
        clatter.run(deck, output="a.h5")
    with pytest.raises(clatter.InputError, match="holds another problem"):
        clatter.run(deck | {"seed": 2}, output="a.h5", resume=True)
    with pytest.raises(clatter.InputError, match="need an `output`"):
        clatter.run(deck, resume=True)
    longer = deck | {"histories": 5e4}
    assert clatter.run(longer, output="a.h5", resume=True).digest == clatter.run(longer).digest
    assert clatter.run(deck, output=Path("a.h5"), force=True).digest == first.digest


def test_a_checkpoint_outlasts_a_failure(deck):
    def fail_once_saved(done, total):
        if Path("a.h5").exists():
            raise RuntimeError

    deck |= {"histories": 1e6}
    with pytest.raises(RuntimeError):
        clatter.run(deck, output="a.h5", checkpoint=1e-4, progress=fail_once_saved)
    assert 0 < clatter.load("a.h5").run["histories"] < 1e6
    assert clatter.run(deck, output="a.h5", resume=True).digest == clatter.run(deck).digest


def test_a_saved_result_can_be_extended_by_the_command(deck):
    Path("deck.yaml").write_text(json.dumps(deck))
    clatter.run("deck.yaml").save("deck.h5")
    assert command("run", "deck.yaml", "--resume", "--set", "histories=5e4").returncode == 0
    assert clatter.load("deck.h5").digest == clatter.run(deck, {"histories": 5e4}).digest


@pytest.mark.parametrize("dtype", ["<i2", ">i2", "<f2", "<f4", "<f8", "<i8"])
def test_an_array_is_the_phantom_that_its_file_is(deck, dtype):
    numbers = np.random.default_rng(1).integers(-1000, 1000, (4, 5, 6))
    header = "NDims = 3\nDimSize = 6 5 4\nElementSpacing = 10 20 5\nOffset = -20 -40 0\n"
    header += "ElementType = MET_SHORT\nElementDataFile = LOCAL\n"
    Path("ct.mha").write_bytes(header.encode() + numbers.astype("<i2").tobytes())
    voxels = np.asfortranarray(numbers.astype(dtype))
    placed = {"array": voxels, "spacing": [1, 2, 0.5], "origin": [-2, -4, 0], "ramp": "default"}
    from_file = clatter.run(deck, {"geometry": {"phantom": {"file": "ct.mha", "ramp": "default"}}})
    assert clatter.run(deck, {"geometry": {"phantom": placed}}).digest == from_file.digest


def test_a_result_from_arrays_is_saved_shown_plotted_and_exported(deck):
    place = {"spacing": [1, 1, 1], "origin": [-2, -2, 0]}
    mask = np.zeros((5, 5, 5), bool)
    mask[2] = True
    deck["geometry"] = {
        "phantom": {"array": np.zeros((5, 5, 5)), "labels": {0: "water"}, **place},
        "regions": {"array": mask, "names": {1: "slice"}, **place},
    }
    assert clatter.check(deck).masses["slice"] == pytest.approx(25)
    result = clatter.run(deck)
    result.save("a.h5")
    assert command("show", "a.h5").stdout == str(result)
    assert command("plot", "a.h5", "-o", "a.svg").returncode == 0
    assert command("export", "a.h5", "-o", "a.nii.gz").returncode == 0
    result.export("a.mha")
    assert clatter.gamma(result, "a.mha").pass_rate == 1
    assert clatter.gamma(result, "a.nii.gz").pass_rate == 1


def test_errors_are_the_commands():
    Path("bad.yaml").write_text(Path("inputs/slabs.yaml").read_text().replace("bone}", "bonne}"))
    with pytest.raises(clatter.InputError) as raised:
        clatter.run("bad.yaml")
    assert command("run", "bad.yaml").stderr == f"error: {raised.value}\n"
    with pytest.raises(clatter.InputError, match="no such thing"):
        clatter.Engine("no such thing")
    with pytest.raises(OSError, match="absent"):
        clatter.run("inputs/slabs.yaml", {"histories": 10}).save("absent/a.h5")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"histories": float("nan")}, "histories"),
        ({"source.position": {1, 2, 3}}, "cannot hold a set"),
        ({"source.position": np.zeros(2)}, "position"),
        ({"geometry": {"phantom": {"array": np.zeros((2, 2))}}}, r"\[z\]\[y\]\[x\]"),
    ],
)
def test_odd_values_are_refused_by_key(deck, changes, words):
    with pytest.raises(clatter.InputError, match=words):
        clatter.run(deck, changes)


def test_no_driver_is_a_device_error(folder):
    code = "import clatter; clatter.Engine()"
    bare = os.environ | {"OCL_ICD_VENDORS": str(folder), "OCL_ICD_FILENAMES": ""}
    done = subprocess.run([sys.executable, "-c", code], env=bare, capture_output=True, text=True)
    assert "DeviceError: no OpenCL platform" in done.stderr


def test_doubts_are_warnings(deck):
    with pytest.warns(clatter.DeckWarning, match="single batch"):
        clatter.run(deck, {"batches": 1})


def test_ctrl_c_keeps_the_histories_so_far(deck):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

    def interrupt(done, total):
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as raised:
        clatter.run(deck, {"histories": 1e14}, progress=interrupt)
    partial = raised.value.result
    assert not partial.run["complete"]
    assert partial.digest == clatter.run(deck, {"histories": partial.run["histories"]}).digest


def test_progress_goes_to_a_function_or_a_bar(deck, capfd):
    seen = []
    clatter.run(deck, progress=lambda done, total: seen.append((done, total)))
    assert seen[-1] == (20000, 20000) and seen == sorted(seen)
    clatter.run(deck)
    assert capfd.readouterr() == ("", "")
    clatter.run(deck, progress=True)
    assert "100%" in capfd.readouterr().err


def test_threads_share_an_engine(deck):
    scene = clatter.Engine().load(deck)
    digests = {}

    def run(seed):
        digests[seed] = scene.run(seed=seed).digest

    threads = [threading.Thread(target=run, args=[seed]) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert digests == {seed: scene.run(seed=seed).digest for seed in range(4)}


def test_compare_finds_another_density(deck):
    deck["histories"] = 2e5
    denser = {"materials": {"dense": {"base": "water", "density": 1.1}}, "geometry.fill": "dense"}
    assert clatter.compare(clatter.run(deck), clatter.run(deck, {"seed": 2}))
    assert not clatter.compare(clatter.run(deck), clatter.run(deck, denser))


def test_a_run_is_not_resumed_on_another_array(deck):
    def on(number):
        phantom = {
            "array": np.full((2, 2, 2), number),
            "spacing": [1, 1, 1],
            "origin": [0, 0, 0],
        }
        return deck | {"geometry": {"phantom": phantom | {"ramp": "default"}}}

    clatter.run(on(0), output="a.h5")
    clatter.run(on(0), {"histories": 3e4}, output="a.h5", resume=True)
    with pytest.raises(clatter.InputError, match="another problem"):
        clatter.run(on(50), {"histories": 4e4}, output="a.h5", resume=True)


def test_a_benchmark_speaks_as_it_goes_and_keeps_its_rows_on_ctrl_c(folder, deck):
    (folder / "deck.yaml").write_text(json.dumps(deck))
    words = ["clatter", "bench", "layouts", "deck.yaml", "--seconds", "0.01", "-o", "b.h5"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as bench:
        assert any("soa, history" in line for line in bench.stderr)
        bench.send_signal(signal.SIGINT)
        said, _ = bench.communicate()
    assert bench.returncode == 130
    assert "Verdict" in said
    assert (folder / "b.h5").exists()
