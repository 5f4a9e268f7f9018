"""Pairs each of Biggs' Compton profiles with its own occupancy and binding energy.

From krypton on, the profiles are those of subshells n, l, j, in the order of the shells. The file
that we read lists many atoms' occupancies and binding energies in other orders, so those are
mended: the occupancies are put in the order of the shells, and the binding
energies are EADL's for the same subshells.
"""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from livermore import Array, Key, Tables

FIRST_WITH_SUBSHELLS = 36
BINDING_ENERGIES = Key(91, 913, 0)


class Subshell(NamedTuple):
    name: str
    designator: int  # ENDL's
    room: int  # 2 j + 1
    atoms: Container[int]  # those in which it has a profile


def onward(z: int, *others: int) -> set[int]:
    return {*range(z, 101), *others}


SUBSHELLS = [
    Subshell("1s", 1, 2, onward(1)),
    Subshell("2s", 3, 2, onward(1)),
    Subshell("2p1/2", 5, 2, onward(1)),
    Subshell("2p3/2", 6, 4, onward(1)),
    Subshell("3s", 8, 2, onward(1)),
    Subshell("3p1/2", 10, 2, onward(1)),
    Subshell("3p3/2", 11, 4, onward(1)),
    Subshell("3d3/2", 13, 4, onward(1)),
    Subshell("3d5/2", 14, 6, onward(1)),
    Subshell("4s", 16, 2, onward(1)),
    Subshell("4p1/2", 18, 2, onward(1)),
    Subshell("4p3/2", 19, 4, onward(1)),
    Subshell("4d3/2", 21, 4, onward(39)),
    Subshell("4d5/2", 22, 6, onward(42)),
    Subshell("4f5/2", 24, 6, onward(58)),
    Subshell("4f7/2", 25, 8, onward(63)),
    Subshell("5s", 27, 2, onward(37) - {46}),
    Subshell("5p1/2", 29, 2, onward(49)),
    Subshell("5p3/2", 30, 4, onward(51)),
    Subshell("5d3/2", 32, 4, onward(71, 57, 58, 64)),
    Subshell("5d5/2", 33, 6, onward(75)),
    Subshell("5f5/2", 35, 6, onward(91)),
    Subshell("5f7/2", 36, 8, onward(95)),
    Subshell("6s", 41, 2, onward(55)),
    Subshell("6p1/2", 43, 2, onward(81)),
    Subshell("6p3/2", 44, 4, onward(83)),
    Subshell("6d3/2", 46, 4, {89, 90, 91, 92, 93, 96}),
    Subshell("7s", 58, 2, onward(87)),
]


def in_shell_order(z: int, listed: Array, names: list[str]) -> Array:
    """The file lists an f shell after the s and p shells above it, and technetium's 5s early."""
    order = list(names)
    if z == 43:
        order[-2:] = reversed(order[-2:])
    for f_shell, last_before, atoms in (("4f", "5p3/2", range(59, 93)), ("5f", "6p3/2", (91, 92))):
        if z in atoms:
            late = [name for name in order if name.startswith(f_shell)]
            order = [name for name in order if name not in late]
            after = order.index(last_before) + 1
            order[after:after] = late
    return np.array([listed[order.index(name)] for name in names])


def shells(z: int, listed_electrons: Array, listed_energies: Array, eadl: Tables) -> Array:
    """A row of electrons and binding energy for each profile."""
    if z < FIRST_WITH_SUBSHELLS:
        return np.column_stack([listed_electrons, listed_energies])
    present = [shell for shell in SUBSHELLS if z in shell.atoms]
    electrons = in_shell_order(z, listed_electrons, [shell.name for shell in present])
    assert len(present) == len(listed_electrons), z
    assert all(count <= shell.room for count, shell in zip(electrons, present, strict=True)), z
    # A valence subshell that is empty in EADL's atom is bound like that atom's loosest.
    energies = {int(designator): energy for designator, energy in eadl[BINDING_ENERGIES]}
    loosest = min(energies.values())
    return np.column_stack([electrons, [energies.get(s.designator, loosest) for s in present]])
