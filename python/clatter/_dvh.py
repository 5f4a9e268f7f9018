"""Dose-volume histograms."""

import warnings

import numpy as np
import xarray as xr

from . import _core
from ._errors import DeckWarning
from ._keys import Path
from ._result import Result, load


def dvh(result: Result | Path, tally: str = "") -> xr.Dataset:
    """Each structure's `volume` in cm3, its `mean`, and the least `dose` in its hottest `percent`.

    >>> water = {"array": numpy.zeros((4, 4, 4)), "spacing": [1, 1, 1], "origin": [0, 0, 0]}
    >>> whole = water | {"array": numpy.ones((4, 4, 4))}
    >>> geometry = {"phantom": water | {"ramp": "default"}, "structures": {"masks": {"all": whole}}}
    >>> source = {"energy": "60 keV", "type": "volume"}
    >>> found = clatter.dvh(clatter.run({"histories": 1e6, "geometry": geometry, "source": source}))
    >>> float(found["volume"].sel(structure="all"))
    64.0
    >>> d95 = found["dose"].sel(structure="all", percent=95)
    """
    rows, doubts = _core.dvh((result if isinstance(result, Result) else load(result))._core, tally)
    for doubt in doubts:
        warnings.warn(doubt, DeckWarning, stacklevel=2)
    names, volumes, means, doses = (list(column) for column in zip(*rows, strict=True))
    return xr.Dataset(
        {
            "volume": ("structure", volumes, {"units": "cm3"}),
            "mean": ("structure", means, {"units": "Gy"}),
            "dose": (("structure", "percent"), doses, {"units": "Gy"}),
        },
        {"structure": names, "percent": np.arange(1001) / 10},
    )
