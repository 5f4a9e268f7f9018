#!/usr/bin/env python3
"""Writes a made-up patient into the current folder, for the worked examples in docs/.

ct.mha holds CT numbers, organs.mha labels and spect.mha activities in kBq/ml, all on 4 mm voxels.
Only Python's standard library is needed.
"""

import array
import itertools
import math
from pathlib import Path

SIZE = (90, 64, 40)
SPACING = 4.0  # mm

# Ellipsoids in the order of painting: label, CT number, centre and half-axes in mm. The axes point
# to the patient's left, back and head.
PARTS = [
    (0, -100, (0, 0, 0), (165, 115, 2000)),  # fat
    (0, 40, (0, 0, 0), (150, 100, 2000)),  # muscle
    (1, -780, (-72, 0, 75), (55, 70, 85)),  # lungs
    (1, -780, (72, 0, 75), (55, 70, 85)),
    (2, 45, (15, -35, 45), (48, 42, 45)),  # heart
    (3, 60, (-55, -5, -40), (75, 68, 50)),  # liver
    (4, 50, (95, 30, -40), (28, 38, 38)),  # spleen
    (5, 450, (0, 62, 0), (20, 20, 2000)),  # spine
]
UPTAKE = {3: 150, 4: 400}  # by label


def write_image(name: str, values: "array.array[int]") -> None:
    origin = [-SPACING * (count - 1) / 2 for count in SIZE]
    header = (
        "ObjectType = Image\nNDims = 3\nBinaryData = True\nElementType = MET_SHORT\n"
        f"DimSize = {' '.join(map(str, SIZE))}\n"
        f"ElementSpacing = {SPACING} {SPACING} {SPACING}\n"
        f"Offset = {' '.join(map(str, origin))}\n"
        "ElementDataFile = LOCAL\n"
    )
    Path(name).write_bytes(header.encode() + values.tobytes())


def write_patient() -> None:
    numbers = array.array("h", [-1000] * math.prod(SIZE))
    labels = array.array("h", [0] * math.prod(SIZE))
    for label, number, centre, half_axes in PARTS:
        x, y, z = (
            [((SPACING * (i - (count - 1) / 2) - at) / half) ** 2 for i in range(count)]
            for count, at, half in zip(SIZE, centre, half_axes, strict=True)
        )
        for voxel, squares in enumerate(itertools.product(z, y, x)):
            if sum(squares) <= 1:
                numbers[voxel], labels[voxel] = number, label
    write_image("ct.mha", numbers)
    write_image("organs.mha", labels)
    write_image("spect.mha", array.array("h", [UPTAKE.get(label, 0) for label in labels]))


if __name__ == "__main__":
    write_patient()
