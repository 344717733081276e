"""The cheap test that stands before running a scene: is all that its last run read still the same?"""

import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from xoranim.libraries import installed
from xoranim.pipeline.reads import fingerprint
from xoranim.store import Store, key_of


class Gate:
    """Files are fingerprinted once in a gate's life, however many scenes read them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._fingerprint = cache(fingerprint)

    def key(self, *inputs: object) -> str:
        return key_of("run", inputs, str(Path.cwd()), os.environ.get("PYTHONPATH"), sys.version, installed())

    def recall(self, key: str) -> tuple[Any, str]:
        """The last result under a key and no reason, or else the reason why it cannot be trusted."""
        run = self._store.read_json(key)
        if run is None:
            return None, "first run with these settings and libraries"
        for kind, name, value in run["reads"]:
            if self._fingerprint(kind, name) != value:
                return None, f"{short(name)} changed"
        return run["result"], run["blind"]

    def reads(self, key: str) -> list[str]:
        """The files and folders that the last run under a key read."""
        run = self._store.read_json(key)
        return [name for kind, name, _ in run["reads"] if kind != "variable"] if run else []


def short(path: str) -> str:
    """A path as seen from the working folder, if it lies within it."""
    return path.removeprefix(str(Path.cwd()) + os.sep)
