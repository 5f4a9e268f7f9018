"""Starts the command, and finds the PoCL of the extra `cpu`.

It lies outside the package, so that the command need not wait for xarray's import.
"""

import os
import shutil
import sys
from pathlib import Path

PACKAGES = Path(__file__).parent


def offer_own_pocl() -> None:
    """Only where the system has no driver, since the loader would see no other. It needs gcc."""
    own = sorted(PACKAGES.glob("pyopencl/.libs/libpocl*.so"))
    if own and shutil.which("gcc") and not any(Path("/etc/OpenCL/vendors").glob("*.icd")):
        os.environ.setdefault("OCL_ICD_VENDORS", str(own[0]))


def main() -> None:
    offer_own_pocl()
    os.execv(PACKAGES / "clatter" / "clatter", ["clatter", *sys.argv[1:]])
