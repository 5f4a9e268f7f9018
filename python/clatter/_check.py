"""Reading a deck without running it."""

from dataclasses import dataclass, field

from . import _core
from ._keys import Keys, Path, read_deck


@dataclass(frozen=True)
class Check:
    """What `check` found. Printing it gives the command's text.

    >>> clatter.check("inputs/slabs.yaml").masses["water"] > 0
    True
    """

    deck: str = field(repr=False)  # resolved, as YAML
    description: str = field(repr=False)
    masses: dict[str, float]  # of the regions, in g
    device_bytes: int
    host_bytes: int
    warnings: list[str]
    notes: list[str]

    def __str__(self) -> str:
        return f"{self.deck}\n{self.description}"


def check(deck: Path | Keys, set: Keys | None = None) -> Check:
    """Reads a deck and its files, and tells what a run would do. It needs no device.

    >>> clatter.check("inputs/slabs.yaml").warnings
    []
    """
    remarks = _core.Remarks()
    found = read_deck(deck, set).inspect(remarks)
    return Check(
        found.deck,
        found.description,
        dict(zip(found.regions, found.masses, strict=True)),
        found.device_bytes,
        found.host_bytes,
        remarks.take_warnings(),
        remarks.take_notes(),
    )
