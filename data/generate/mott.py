"""The ratio of Mott's cross section for a bare point nucleus to Rutherford's.

The partial waves are summed as in N. Sherman, Phys. Rev. 103, 1601 (1956): the part that survives
as Z alpha goes to 0 in closed form, and the rest term by term.
"""

import numpy as np
from livermore import Array
from numpy.polynomial.legendre import legvander
from numpy.typing import NDArray
from scipy.constants import fine_structure
from scipy.special import loggamma

# src/physics/element.hpp states the same grids.
SPEEDS = np.linspace(0.05, 1, 20)
HALF_ANGLE_SINES = np.linspace(0, 1, 41)

ORDERS = np.arange(2001.0)
SINES = HALF_ANGLE_SINES[1:]
# The series converge only conditionally. A smooth taper sums them at every angle but 0.
TAPER = np.exp(-36 * (ORDERS[:-1] / ORDERS[-1]) ** 8)
WAVES = legvander(1 - 2 * SINES**2, len(TAPER) - 1) * TAPER * (-1) ** ORDERS[:-1]


def phase(order: Array, q: float) -> NDArray[np.complex128]:
    angle = -np.pi * order - 2 * loggamma(order + 1j * q).imag
    return np.asarray(np.exp(1j * angle) / (order + 1j * q))


def ratio(z: int, beta: float) -> Array:
    """At each of HALF_ANGLE_SINES. A negative z stands for a positron."""
    coupling = z * fine_structure
    q = coupling / beta
    k = ORDERS[1:]
    d = np.append(0, phase(k, q) - phase(np.sqrt(k**2 - coupling**2), q))
    first, second = ORDERS * d, ORDERS**2 * d

    sin2 = SINES**2
    f0 = 0.5j * np.exp(1j * (q * np.log(sin2) - 2 * loggamma(1 + 1j * q).imag))
    f = f0 + 0.5j * WAVES @ (first[:-1] + first[1:])
    g = -1j * q * (1 / sin2 - 1) * f0 + 0.5j * WAVES @ (second[:-1] - second[1:])
    g_term = np.append(np.abs(g[:-1]) ** 2 / (1 - sin2[:-1]), 0)  # vanishes straight backwards
    return np.append(1, 4 * sin2 * ((1 - beta**2) * np.abs(f) ** 2 + sin2 * g_term / q**2))


def table(z: int) -> Array:
    return np.array([ratio(z, beta) for beta in SPEEDS])
