"""What python/binding offers."""

import os
import pathlib
from typing import Any

import numpy as np
import numpy.typing as npt

_Path = str | os.PathLike[str]

version: str

class Remarks:
    progress: tuple[int, int]
    def take_notes(self) -> list[str]: ...
    def take_warnings(self) -> list[str]: ...

class Inspection:
    deck: str
    description: str
    regions: list[str]
    masses: list[float]
    device_bytes: int
    host_bytes: int

class Deck:
    @staticmethod
    def of_file(path: _Path, changes: dict[str, object], /) -> Deck: ...
    @staticmethod
    def of_keys(keys: dict[str, object], changes: dict[str, object], /) -> Deck: ...
    def changed(self, changes: dict[str, object], /) -> Deck: ...
    def inspect(self, remarks: Remarks, /) -> Inspection: ...

class Column:
    name: str
    unit: str
    values: list[float]

class Coordinate:
    name: str
    unit: str
    labels: list[str]
    columns: list[Column]
    edges: list[float]
    positions: list[float]

class Array:
    name: str
    type: str
    score: str
    units: str
    axes: list[Coordinate]
    mean: npt.NDArray[np.float64]
    stderr: npt.NDArray[np.float64]
    flat: Any

class SparseArray:
    form: Array
    dropped_share: float
    data: Any
    indices: Any
    indptr: Any
    relative_errors: Any

class Result:
    title: str
    deck: str
    totals: list[Array]
    tallies: list[Array]
    matrix: SparseArray | None
    def attributes(self) -> list[tuple[str, int | float | str]]: ...
    def summary(self) -> str: ...
    def save(self, path: _Path, /) -> None: ...
    def export(
        self,
        path: _Path,
        tally: str,
        select: list[str],
        image: str,
        file: str,
        deck: str,
        remarks: Remarks,
        /,
    ) -> list[pathlib.Path]: ...
    def require_whole(self) -> None: ...

class Scene: ...

class Run:
    @staticmethod
    def start(
        deck: Deck,
        remarks: Remarks,
        scene: Scene | None,
        device: str,
        output: _Path | None,
        resume: bool,
        force: bool,
        checkpoint: str,
        /,
    ) -> Run: ...
    def finished(self) -> bool: ...
    def advance(self) -> None: ...
    def end(self) -> Result: ...

class Engine:
    device: dict[str, Any]
    @staticmethod
    def on(asked: str, /) -> Engine: ...
    def load(self, deck: Deck, /) -> Scene: ...

def devices() -> list[dict[str, Any]]: ...
def load(path: _Path, /) -> Result: ...
def load_beside(path: _Path, other: Result | None) -> Result: ...
def compare(
    a: Result, b: Result, tally: str, select: list[str], /
) -> tuple[str, list[tuple[str, str]], str]: ...
def gamma(
    a: Result, b: Result, tally: str, select: list[str], options: list[str], local: bool, /
) -> tuple[bool, list[Any], str]: ...
def dvh(result: Result, tally: str, /) -> tuple[list[Any], list[str]]: ...
def verify(
    texts: list[str],
    calibration: dict[str, object],
    changes: dict[str, object],
    remarks: Remarks,
    /,
) -> str: ...
