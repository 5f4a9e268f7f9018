"""Writes data/tables/tubes.txt: SpekPy's spectra, as an emission and a depth in the anode.

Photons that are made at depths with a gamma distribution of shape k and mean d leave the anode at
the angle a with the chance (1 + mu d / (k sin a))^-k. Each row is fitted over several angles.
"""

from pathlib import Path

import numpy as np
import spekpy
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from spekpy.DataTables import MuData

Array = NDArray[np.float64]

SHAPE = 1.5
ANGLES = np.array([5, 7, 10, 14, 20, 30])
FRACTIONS = np.array([*np.arange(0.05, 0.91, 0.05), 0.94, 0.97, 0.99])
ANODES = {
    "tungsten": (
        "W",
        74,
        [20, 25, 30, 35, 40, 50, 60, 72, 76, 80, 90, 100, 120, 150, 200, 250, 300],
    ),
    "molybdenum": ("Mo", 42, [20, 21, 22, 24, 26, 28, 30, 35, 40, 45, 50]),
}
STEP = 0.1  # keV
LINES = {  # the middles of the steps that hold the stronger ones
    "W": [7.35, 8.35, 9.55, 9.65, 9.85, 9.95, 11.35, 57.95, 59.35, 66.95, 67.25, 69.25],
    "Mo": [17.35, 17.45, 19.55, 19.65, 19.95],
}


def fitted(photons: Array, attenuation: float) -> str:
    """The photons that are made for each mAs and steradian, and their mean depth in mg/cm2."""

    def made(log_depth: float) -> Array:
        path = attenuation * 1e-3 * np.exp(log_depth) / np.sin(np.radians(ANGLES))
        return np.log(photons) + SHAPE * np.log1p(path / SHAPE)

    best = minimize_scalar(lambda x: made(x).var(), bounds=(-4, 5), method="bounded").x
    return f"{np.exp(made(best).mean()):.4g} {np.exp(best):.3g}"


def rows(name: str, symbol: str, z: int, voltage: float) -> list[str]:
    def spectra(**parts: bool) -> tuple[Array, Array]:
        tubes = [spekpy.Spek(kvp=voltage, th=a, targ=symbol, dk=STEP, **parts) for a in ANGLES]
        return tubes[0].get_k(), 1e4 * np.array([tube.get_spk() for tube in tubes])

    def attenuation(energy: float) -> float:
        return float(MuData("pene_mu.dat").get_mu_over_rho(z, np.array([energy]))[0])

    found = []
    energies, smooth = spectra(char=False)
    for fraction in FRACTIONS:
        at = np.abs(energies - fraction * voltage).argmin()
        fit = fitted(smooth[:, at], attenuation(energies[at]))
        found.append(f"{name} {voltage} continuum {energies[at]:.2f} {fit}")
    energies, lines = spectra(brem=False)
    for at in np.flatnonzero((lines.min(axis=0) > 0) & np.isin(energies.round(2), LINES[symbol])):
        fit = fitted(lines[:, at] * STEP, attenuation(energies[at]))
        found.append(f"{name} {voltage} line {energies[at]:.2f} {fit}")
    return found


def main() -> None:
    lines = [
        "# anode, kV, kind, keV, photons for a mAs and a steradian (and a keV), depth in mg/cm2"
    ]
    for name, (symbol, z, voltages) in ANODES.items():
        for voltage in voltages:
            lines += rows(name, symbol, z, voltage)
    (Path(__file__).parents[1] / "tables/tubes.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
