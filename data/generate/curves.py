"""Curves as rows of (x, y): power laws between their points, straight lines next to a zero."""

import numpy as np
from livermore import Array


def evaluate(curve: Array, at: Array) -> Array:
    """Zero below the first point; at an edge, the value above it."""
    x, y = curve.T
    i = np.clip(np.searchsorted(x, at, side="right"), 1, len(x) - 1)
    x0, x1, y0, y1 = x[i - 1], x[i], y[i - 1], y[i]
    with np.errstate(all="ignore"):
        power = y0 * (y1 / y0) ** (np.log(at / x0) / np.log(x1 / x0))
        line = y0 + (y1 - y0) * (at - x0) / (x1 - x0)
    return np.where(at < x[0], 0.0, np.where(x0 * y0 * y1 > 0, power, line))


def clipped(curve: Array, low: float, high: float) -> Array:
    x = curve[:, 0]
    ends = np.column_stack([[low, high], evaluate(curve, np.array([low, high]))])
    inside = curve[(x > low) & (x < high)]
    return np.vstack([ends[:1], inside, ends[1:]] if x[0] <= low else [inside, ends[1:]])


def thinned(curve: Array, tolerance: float) -> Array:
    """Drops the points that their neighbours reproduce within a relative tolerance."""
    kept = [0]
    for end in range(2, len(curve)):
        x, y = curve[kept[-1] + 1 : end].T
        if not np.all(np.abs(evaluate(curve[[kept[-1], end]], x) - y) <= tolerance * y):
            kept.append(end - 1)
    return curve[[*kept, len(curve) - 1]]
