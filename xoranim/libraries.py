"""Where installed libraries live and which releases they are, found without importing them."""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


@cache
def library_folders() -> tuple[str, ...]:
    """The standard library and the folders that pip installs into, each ending in a separator."""
    folders = {sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()}
    return tuple(sorted(folder + os.sep for folder in folders))


def releases(*names: str) -> list[str]:
    """Python's version and those of the named distributions (lower case, with underscores)."""
    return [sys.version, *(entry for entry in installed() if entry.partition("-")[0].lower() in names)]


@cache
def installed() -> list[str]:
    """``name-version.dist-info`` of everything installed. ``importlib.metadata`` takes far longer."""
    folders = sorted(folder for folder in {*library_folders(), *sys.path} if "-packages" in folder)
    return sorted({path.name for folder in folders for path in Path(folder).glob("*.dist-info")})
