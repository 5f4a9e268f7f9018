"""Judging a result against another, or against another program's dose."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from . import _core
from ._keys import Path, selections
from ._result import Result


@dataclass(frozen=True)
class Comparison:
    """`verdict` is "identical", "consistent", "too noisy" or "different". Only the last is false.

    >>> result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4})
    >>> clatter.compare(result, result).verdict
    'identical'
    """

    verdict: str
    verdicts: dict[str, str]  # of each total and tally
    report: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict != "different"

    def __str__(self) -> str:
        return self.report


@dataclass(frozen=True)
class GammaPoints:
    """The reference's points above the threshold, for one tally.

    >>> result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4})
    >>> clatter.gamma(result, result).tallies["depth"].failed
    0
    """

    pass_rate: float
    passed: int
    failed: int
    outside: int


@dataclass(frozen=True)
class Gamma:
    """A gamma test, which is true if it passed.

    >>> result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4})
    >>> bool(clatter.gamma(result, result))
    True
    """

    passed: bool
    tallies: dict[str, GammaPoints]
    report: str = field(repr=False)

    @property
    def pass_rate(self) -> float:
        """The lowest among the tallies, as a fraction."""
        return min(points.pass_rate for points in self.tallies.values())

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.report


def sides(a: Result | Path, b: Result | Path) -> tuple[_core.Result, _core.Result]:
    """An image is read into the frame of the other side."""
    theirs = b._core if isinstance(b, Result) else None
    ours = a._core if isinstance(a, Result) else _core.load_beside(a, theirs)
    return ours, b._core if isinstance(b, Result) else _core.load_beside(b, ours)


def compare(
    a: Result | Path,
    b: Result | Path,
    tally: str = "",
    *,
    select: Mapping[str, int | str] | None = None,
) -> Comparison:
    """Tells whether `a` agrees with the reference `b` within statistics.

    Each is a result, or any file that `clatter compare` takes.

    >>> scene = clatter.Engine().load("inputs/slabs.yaml", set={"histories": 1e5})
    >>> clatter.compare(scene.run(seed=1), scene.run(seed=2)).verdict
    'consistent'
    """
    verdict, rows, report = _core.compare(*sides(a, b), tally, selections(select))
    return Comparison(verdict, dict(rows), report)


def gamma(
    a: Result | Path,
    b: Result | Path,
    criteria: str = "2%,2mm",
    *,
    tally: str = "",
    threshold: str | float = "10%",
    pass_rate: str | float = "95%",
    normalize: str = "",
    local: bool = False,
    mask: str = "",
    select: Mapping[str, int | str] | None = None,
) -> Gamma:
    """Judges `a` against the reference `b` as `clatter compare --gamma` does.

    >>> result = clatter.run("inputs/slabs.yaml", set={"histories": 1e4})
    >>> clatter.gamma(result, result, "1%,1mm", tally="depth").pass_rate
    1.0
    """
    options = [criteria, str(threshold), str(pass_rate), normalize, mask]
    passed, rows, report = _core.gamma(*sides(a, b), tally, selections(select), options, local)
    return Gamma(passed, {name: GammaPoints(*counts) for name, *counts in rows}, report)
