"""Reads the Livermore libraries EPDL97 and EADL, which share one layout (ENDL)."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

FIELD_WIDTH = 11


class Key(NamedTuple):
    reaction: int  # ENDL's C
    quantity: int  # ENDL's I
    subshell: int  # K = 1, L1 = 3, L2 = 5, L3 = 6; 0 for the whole atom


Tables = dict[Key, Array]


def number(field: str) -> float:
    """A field such as 9.887553-6, whose exponent has no letter."""
    return float(re.sub(r"(?<=[\d.])([+-])", r"e\1", field.replace(" ", "")))


def row(line: str) -> list[float]:
    line = line.rstrip()
    return [number(line[i : i + FIELD_WIDTH]) for i in range(0, len(line), FIELD_WIDTH)]


def read(path: Path) -> tuple[dict[int, Tables], dict[int, float]]:
    """Each element's tables, and its atomic weight."""
    elements: dict[int, Tables] = {}
    weights: dict[int, float] = {}
    lines = iter(path.read_text().splitlines())
    for first in lines:
        second = next(lines)
        rows = []
        while (line := next(lines))[71:72] != "1":
            rows.append(row(line))
        z = int(first[:3])
        weights[z] = number(first[13:24])
        key = Key(int(second[:2]), int(second[2:5]), round(number(second[21:32])))
        elements.setdefault(z, {})[key] = np.array(rows)
    return elements, weights
