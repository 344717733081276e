"""Inside a worker: the three kinds of job, each a wrapper round a function named as ``module:name``."""

import os
from pathlib import Path
from typing import Any

from xoranim.errors import BadInput, SceneError
from xoranim.lecture.memo import Memory, memory
from xoranim.pipeline.worker import resolve
from xoranim.store import Store, file_digest


def study(store: Store, function: str, args: tuple[Any, ...], force: bool) -> dict[str, Any]:
    """Run a scene's code, noting all that it reads."""
    from xoranim.pipeline.tracker import Tracker

    tracker = Tracker(store.root)
    memory.set(Memory(store, recall=not force))
    try:
        result = resolve(function)(store, *args)
    except (BadInput, SceneError) as error:
        error.__dict__["reads"] = tracker.finish()[0]  # So that `watch` knows which saves may mend it.
        raise
    reads, blind = tracker.finish()
    return {"result": result, "reads": reads, "blind": blind}


def make_piece(store: Store, key: str, function: str, args: tuple[Any, ...]) -> None:
    store.write(key, resolve(function)(store, *args))


def make_draft(store: Store, draft: Path, function: str, args: tuple[Any, ...]) -> str:
    """Write an output under a temporary name, safely on the disk, and return its digest."""
    resolve(function)(store, draft, *args)
    with draft.open("ab") as file:
        os.fsync(file.fileno())
    return file_digest(draft)
