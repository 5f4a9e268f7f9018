"""Makes tables/pencil_kernels.bin: where thin beams leave their energy in water.

Usage: pencil_kernels.py CLATTER OUTPUT [PHOTONS]. The table that ships had 1e9 photons for each
energy, on a GPU. Its arrays are the energies in MeV, the edges of the layers and of the rings in
cm, and the MeV for each particle as [photon or electron][energy][layer][ring].
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np

ENERGIES = np.geomspace(0.03, 50, 28)
DEPTHS = np.r_[0:1:0.1, 1:3:0.2, 3:8:0.5, 8:22:1, 22:43:2]
RADII = np.r_[
    0:0.2:0.05, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 1, 1.25, 1.5:8:0.5, 8, 9, 10, 12, 15, 20, 27, 36, 50
]


def kernel(program: str, particle: str, energy: float, histories: float) -> np.ndarray:
    wide = {"from": -50, "to": 50, "bins": 200}
    rings = {"type": "cylindrical", "center": [0, 0, 0], "r": [*RADII], "z": [*DEPTHS]}
    beam = {"type": "pencil", "position": [0.0, 0.0, 0.0], "direction": [0, 0, 1]}
    deck = {
        "histories": int(histories),
        "geometry": {
            "grid": {"x": wide, "y": wide, "z": {"from": 0, "to": 55, "bins": 110}},
            "fill": "water",
        },
        "source": beam | {"particle": particle, "energy": f"{energy} MeV"},
        "physics": {
            "electrons": "transport",
            "photon_cutoff": "10 keV",
            "electron_cutoff": f"{min(energy / 2, 0.1)} MeV",
            "electron_step": 0.5,
        },
        "tallies": {"rings": rings | {"score": "energy"}},
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "deck.yaml").write_text(json.dumps(deck))
        subprocess.run(
            [program, "run", "deck.yaml", "--quiet"],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        with h5py.File(Path(folder, "deck.h5")) as result:
            return np.squeeze(result["tallies/rings/mean"])


def main() -> None:
    program, output = str(Path(sys.argv[1]).resolve()), sys.argv[2]
    photons = float(sys.argv[3]) if len(sys.argv) > 3 else 1e9
    # A linac has few photons above 10 MeV, and few electrons; each of those takes long.
    kernels = [
        kernel(program, particle, energy, share * photons / max(1, energy / 5) ** 2)
        for particle, share in (("photon", 1), ("electron", 0.01))
        for energy in ENERGIES
    ]
    arrays = [np.ravel(each) for each in (ENERGIES, DEPTHS, RADII, np.array(kernels))]
    np.concatenate([np.r_[each.size, each] for each in arrays]).astype("<f4").tofile(output)


if __name__ == "__main__":
    main()
