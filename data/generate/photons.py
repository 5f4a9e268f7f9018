"""One element's photon data, from EPDL97, EADL and Biggs' Compton profiles."""

from collections import defaultdict
from functools import cache

import numpy as np
from curves import clipped, evaluate, thinned
from livermore import Array, Key, Tables
from scipy.constants import fine_structure, physical_constants
from scipy.interpolate import PchipInterpolator

ELECTRON_MASS = physical_constants["electron mass energy equivalent in MeV"][0]
COMPTON_WAVELENGTH = 100 * physical_constants["Compton wavelength"][0]  # cm
LOWEST, HIGHEST = 0.9e-3, 60.0  # MeV: the program's range, with a margin
INNER_SHELLS = [1, 3, 5, 6]

COHERENT, INCOHERENT, PHOTOELECTRIC, PAIR, TRIPLET = range(71, 76)
FORM_FACTOR, SCATTERING_FUNCTION = Key(93, 941, 0), Key(93, 942, 0)
RELAXATION, RADIATIVE, NONRADIATIVE = 92, 931, 932


def cross_section(epdl: Tables, reaction: int, subshell: int = 0) -> Array:
    return clipped(epdl[Key(reaction, 0, subshell)], LOWEST, HIGHEST)


def momentum_function(epdl: Tables, key: Key) -> Array:
    """F or S against q = 2 (E / m c^2) sin(theta / 2)."""
    curve = epdl[key] * [2 * COMPTON_WAVELENGTH, 1]
    return clipped(curve, 0, 2 * HIGHEST / ELECTRON_MASS)


def relaxation(eadl: Tables, kind: int, subshell: int) -> Array:
    """Rows of the one or two new vacancies, the probability and the energy."""
    return eadl.get(Key(RELAXATION, kind, subshell), np.empty(0))


def transitions(eadl: Tables, subshell: int) -> Array:
    """Rows of probability, photon energy and two vacancies (-1 outside K and L)."""

    def inner(shell: float) -> int:
        return INNER_SHELLS.index(int(shell)) if shell in INNER_SHELLS else -1

    rows = [[p, e, inner(a), -1] for a, p, e in relaxation(eadl, RADIATIVE, subshell)]
    merged: dict[tuple[int, int], float] = defaultdict(float)
    for a, b, probability, _ in relaxation(eadl, NONRADIATIVE, subshell):
        merged[inner(a), inner(b)] += probability
    return np.array(rows + [[p, 0, *vacancies] for vacancies, p in merged.items()])


def fluorescence(epdl: Tables, eadl: Tables) -> Array:
    """The mean energy radiated after photoabsorption, by the whole cascade of every subshell."""

    @cache
    def radiated(shell: int) -> float:
        lines = relaxation(eadl, RADIATIVE, shell)
        augers = relaxation(eadl, NONRADIATIVE, shell)
        return float(
            sum(p * (e + radiated(int(a))) for a, p, e in lines)
            + sum(p * (radiated(int(a)) + radiated(int(b))) for a, b, p, _ in augers)
        )

    energies = cross_section(epdl, PHOTOELECTRIC)[:, 0]
    below_edge = np.append(energies[:-1] == energies[1:], False)
    at = np.where(below_edge, energies * (1 - 1e-9), energies)
    shells = [key for key in epdl if key[:2] == (PHOTOELECTRIC, 0) and key.subshell]
    shares = np.array([evaluate(epdl[key], at) for key in shells])
    mean = np.array([radiated(key.subshell) for key in shells]) @ shares / shares.sum(axis=0)
    return thinned(np.column_stack([energies, mean]), 1e-4)


def compton_transfer(epdl: Tables) -> Array:
    """The electron's mean share of the energy, under Klein-Nishina times S(q)."""
    energies = np.geomspace(LOWEST, HIGHEST, 200)
    k = energies[:, None] / ELECTRON_MASS
    t = np.geomspace(1e-10, 2, 4000)  # 1 - cos(theta)
    kept = 1 / (1 + k * t)
    binding = evaluate(momentum_function(epdl, SCATTERING_FUNCTION), k * np.sqrt(2 * t))
    weight = kept**2 * (kept + 1 / kept - t * (2 - t)) * binding
    share = np.trapezoid(weight * (1 - kept), t) / np.trapezoid(weight, t)
    return thinned(np.column_stack([energies, share]), 2e-4)


def compton_profile(momenta: Array, profile: Array) -> Array:
    """Biggs' 31 points joined smoothly and continued as a power law, against p_z / m c."""

    def stretched(p: Array) -> Array:  # even at 0, as J is, and logarithmic in the tail
        return np.log1p((p / 0.3) ** 2)

    spline = PchipInterpolator(stretched(momenta), np.log(profile))
    p = np.append(0, np.geomspace(0.02, momenta[-1], 200))
    j = np.exp(spline(stretched(p)))
    slope = min(np.log(j[-1] / j[-2]) / np.log(p[-1] / p[-2]), -4)
    tail = momenta[-1] * np.geomspace(1, 10, 30)[1:]
    p, j = np.append(p, tail), np.append(j, j[-1] * (tail / momenta[-1]) ** slope)
    count = np.flatnonzero(p * j > 1e-6)[-1] + 1
    curve = thinned(np.column_stack([p * fine_structure, j / fine_structure])[:count], 4e-3)
    return np.vstack([curve, [1.01 * curve[-1, 0], 0]])
