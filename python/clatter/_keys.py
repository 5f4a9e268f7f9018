"""Hands Python's values to the deck's one reader."""

import numbers
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from ._errors import InputError

Path = str | os.PathLike[str]
Keys = Mapping[str, Any]

DEEPEST = 32


def read_deck(deck: Path | Keys, changes: Keys | None) -> _core.Deck:
    if isinstance(deck, Mapping):
        return _core.Deck.of_keys(plain_keys(deck), plain_keys(changes))
    if isinstance(deck, str | os.PathLike):
        return _core.Deck.of_file(deck, plain_keys(changes))
    raise InputError(f"a deck is a file's name or a dict, not {type(deck).__name__}")


def plain_keys(keys: Keys | None, path: tuple[str, ...] = ()) -> dict[str, object]:
    if keys is not None and not isinstance(keys, Mapping):
        raise InputError('give the changes as a dict, as in set={"histories": 1e6}')
    entries: dict[str, object] = {}
    for key, value in (keys or {}).items():
        where = (*path, str(key))
        if str(key) in entries:
            raise InputError(f"{'.'.join(where)}: this key is given twice; keep one")
        entries[str(key)] = plain(value, where)
    return entries


def plain(value: object, path: tuple[str, ...]) -> object:
    """As dicts, lists, text, None, and arrays of voxels."""
    if len(path) > DEEPEST:
        raise InputError(f"{path[0]}: this is nested more than {DEEPEST} deep, or holds itself")
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str | numbers.Integral):
        return str(value)
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return plain_keys(value, path)
    if path[-1].rpartition(".")[2] == "array":
        return voxels(value, path)
    if isinstance(value, list | tuple | range):
        return [plain(item, (*path, str(i))) for i, item in enumerate(value)]
    if hasattr(value, "__array__") and np.asarray(value).dtype.kind in "biufU":
        return plain(np.asarray(value).tolist(), path)
    raise InputError(f"{'.'.join(path)}: a deck cannot hold a {type(value).__name__}")


def voxels(value: object, path: tuple[str, ...]) -> np.ndarray:
    """A geometry is read once, so its arrays are copied only if they are strided or of a type that
    the reader lacks. A scene reads the others for each run, and must not see later changes."""
    if np.ma.is_masked(value):
        raise InputError(f"{'.'.join(path)}: some voxels are masked; give them a value")
    array = np.asarray(value) if path[0].startswith("geometry") else np.array(value)
    if array.ndim != 3 or array.size == 0 or array.dtype.kind not in "biuf":
        raise InputError(
            f"{'.'.join(path)}: give numbers as [z][y][x], not {array.dtype} of shape {array.shape}"
        )
    if array.dtype.kind == "b":
        array = array.view(np.uint8)
    if array.dtype.kind == "f" and array.itemsize not in (4, 8):
        array = array.astype(np.float64)
    return np.require(array, array.dtype.newbyteorder("="), ["C", "A"])


def selections(select: Mapping[str, int | str] | None) -> list[str]:
    return [f"{axis}={index}" for axis, index in (select or {}).items()]
