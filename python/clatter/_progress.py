"""Passes on what a run says: its progress, its notes and its warnings."""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _core
from ._errors import DeckWarning

Report = Callable[[int, int], object]
Progress = bool | Report | None


def pass_on(remarks: _core.Remarks, stacklevel: int) -> None:
    for note in remarks.take_notes():
        logging.getLogger("clatter").info("%s", note)
    for warning in remarks.take_warnings():
        warnings.warn(warning, DeckWarning, stacklevel=stacklevel + 1)


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def reporter(progress: Progress) -> Iterator[Report]:
    if callable(progress):
        yield progress
    elif progress or (progress is None and is_watched()):
        from tqdm import tqdm

        # Unasked, it spares a sweep of short runs a bar for each.
        with tqdm(unit=" histories", unit_scale=True, delay=0 if progress else 0.5) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            yield show
    else:
        yield lambda done, total: None
