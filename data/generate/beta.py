"""The shapes of beta spectra, for a point nucleus and without screening.

N(W) = F p W q^2 S, with q = W0 - W. S is 1 for an allowed shape, q^2 + lambda_2 p^2 for a first
forbidden unique one, and so on. Energies are in keV outside, and in units of m c^2 inside.
"""

from math import factorial, prod

import numpy as np
from livermore import Array
from scipy.constants import fine_structure, physical_constants
from scipy.special import gammaln, loggamma

ELECTRON_MASS = 1e3 * physical_constants["electron mass energy equivalent in MeV"][0]
NUCLEON_RADIUS = 1.2e-15 / physical_constants["reduced Compton wavelength"][0]


def coulomb_factor(k: int, charge: int, mass_number: int, p: Array) -> Array:
    """lambda_k times the Fermi function."""
    gamma = np.sqrt(k**2 - (fine_structure * charge) ** 2)
    y = fine_structure * charge * np.sqrt(1 + p**2) / p
    size = 2 * p * NUCLEON_RADIUS * mass_number ** (1 / 3)
    logarithm = np.pi * y + 2 * loggamma(gamma + 1j * y).real - 2 * gammaln(1 + 2 * gamma)
    constant = (k * prod(range(1, 2 * k, 2))) ** 2 * 4**k * (k + gamma) / (2 * k)
    return np.asarray(constant * size ** (2 * (gamma - k)) * np.exp(logarithm))


def density(energies: Array, endpoint: float, order: int, charge: int, mass_number: int) -> Array:
    """For each keV. `charge` is the daughter's, and negative for positrons."""

    def shape(kinetic: Array) -> Array:
        w = 1 + np.maximum(kinetic, 1e-3) / ELECTRON_MASS
        p = np.sqrt(w**2 - 1)
        q = np.maximum(endpoint - kinetic, 0) / ELECTRON_MASS
        terms = [
            coulomb_factor(k, charge, mass_number, p)
            * p ** (2 * k - 2)
            * q ** (2 * (order + 1 - k))
            / (factorial(2 * k - 1) * factorial(2 * (order + 1 - k) + 1))
            for k in range(1, order + 2)
        ]
        return np.asarray(p * w * q**2 * np.sum(terms, axis=0))

    fine = np.linspace(0, endpoint, 4001)
    return np.asarray(shape(energies) / np.trapezoid(shape(fine), fine))
