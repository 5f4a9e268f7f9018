"""Writes data/tables from the packages that data/README.md names."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import compton_shells
import h5py
import livermore
import materials
import mott
import numpy as np
import photons
from livermore import Array, Key, Tables
from numpy.typing import ArrayLike

ELEMENTS = range(1, 101)
BREMSSTRAHLUNG_ENERGIES = 40  # up to 80 MeV


def find(folder: Path, name: str) -> Path:
    for path in folder.rglob(name):
        return path
    raise SystemExit(f"no {name} under {folder}; see data/README.md")


def read_bremsstrahlung(path: Path) -> tuple[Array, Array, Array]:
    """The energies, the values of k / T, and the table [element][energy][k / T]."""
    numbers = np.array(path.read_text().rstrip("\x1a").split("\n", 4)[4].split(), dtype=float)
    rows, columns = numbers[:2].astype(int)
    energies, fractions, table = np.split(numbers[2:], [rows, rows + columns])
    kept = slice(BREMSSTRAHLUNG_ENERGIES)
    return energies[kept], fractions, table.reshape(-1, rows, columns)[:, kept]


def photon_arrays(epdl: Tables, eadl: Tables) -> Iterator[ArrayLike]:
    for reaction in range(photons.COHERENT, photons.TRIPLET + 1):
        yield photons.cross_section(epdl, reaction)
    yield photons.momentum_function(epdl, photons.FORM_FACTOR)
    yield photons.momentum_function(epdl, photons.SCATTERING_FUNCTION)
    yield photons.fluorescence(epdl, eadl)
    yield photons.compton_transfer(epdl)
    keys = [Key(photons.PHOTOELECTRIC, 0, shell) for shell in photons.INNER_SHELLS]
    keys = [key for key in keys if key in epdl]
    yield [epdl[key][0, 0] for key in keys]
    for key in keys:
        yield photons.cross_section(epdl, key.reaction, key.subshell)
        yield photons.transitions(eadl, key.subshell)


def compton_arrays(profiles: h5py.File, z: int, eadl: Tables) -> Iterator[ArrayLike]:
    shells = profiles[f"{z:03}"]
    yield compton_shells.shells(z, shells["num_electrons"][:], shells["binding_energy"][:], eadl)
    for profile in shells["J"]:
        yield photons.compton_profile(profiles["pz"][:], profile)


def packed(arrays: list[ArrayLike]) -> bytes:
    """Little-endian floats, each array after its length."""
    return b"".join(np.append(np.size(a), a).astype("<f4").tobytes() for a in arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="a folder holding the unpacked packages")
    sources = parser.parse_args().sources
    tables = Path(__file__).parent.parent / "tables"

    epdl, weights = livermore.read(find(sources, "EPDL97.DAT"))
    eadl, _ = livermore.read(find(sources, "EADL.DAT"))
    energies, fractions, bremsstrahlung = read_bremsstrahlung(find(sources, "BREMX.DAT"))
    profiles = h5py.File(find(sources, "compton_profiles.h5"))
    oscillators = h5py.File(find(sources, "density_effect.h5"))

    heavy_excitations = [oscillators[f"{z:03}"].attrs["I"] for z in ELEMENTS[-2:]]
    builtin, estar_weights = materials.read(find(sources, "NIST_STAR.hdf5"), heavy_excitations)
    (tables / "materials.txt").write_text(materials.as_text(builtin))

    records = []
    for z in ELEMENTS:  # in the order in which src/physics/element.cpp reads
        shells = oscillators[f"{z:03}"]
        arrays: list[ArrayLike] = [
            [estar_weights.get(z, weights[z])],
            *photon_arrays(epdl[z], eadl[z]),
            *compton_arrays(profiles, z, eadl[z]),
            np.column_stack([shells["num_electrons"], 1e-6 * shells["ionization_energy"][:]]),
            energies,
            fractions,
            bremsstrahlung[z - 1],
            mott.table(z),
            mott.table(-z),
        ]
        records.append(packed(arrays))
    (tables / "elements.bin").write_bytes(packed([np.frombuffer(r, "<f4") for r in records]))


if __name__ == "__main__":
    main()
