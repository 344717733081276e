"""Starting and ending worker processes, on each system.

On Linux a worker is forked from a server that has loaded Manim. Windows cannot fork, and on macOS a fork is unsafe once
Pango or PyAV has touched the system's frameworks. There each starts afresh, and one is kept ready with Manim loaded.
"""

import atexit
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import psutil

from xoranim.errors import BuildError
from xoranim.pipeline.workers import worker

FORKED = sys.platform == "linux" and os.environ.get("XORANIM_WORKERS") != "spawn"

_CONTEXT = multiprocessing.get_context("forkserver" if FORKED else "spawn")
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",  # The workers already fill the cores.
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # A scene that walks a set of strings draws the same each time.
    "PYTHONIOENCODING": "utf-8",  # A scene may print what the system's code page lacks.
    "PYTHONSAFEPATH": "1",
}


class Worker(NamedTuple):
    connection: Connection
    process: BaseProcess


_ready: list[Worker] = []


def warm_up() -> None:
    """Have the next worker that needs Manim find it loaded. Forked ones do only if this comes before the first."""
    os.environ.update(_ENVIRONMENT)
    if FORKED:
        from multiprocessing import forkserver

        _CONTEXT.set_forkserver_preload([worker.WARM])
        forkserver.ensure_running()
    elif not _ready:
        _ready.append(_start(warm=True))
        atexit.unregister(_dismiss_ready)
        atexit.register(_dismiss_ready)  # The last goes first: multiprocessing's own would wait for the worker.


def hire(root: Path, warm: bool, ahead: Sequence[str] = ()) -> Worker:
    """A worker in the present working folder, for the store at ``root``. A ``warm`` one will run a scene.

    It imports the modules named in ``ahead`` while it waits.
    """
    os.environ.update(_ENVIRONMENT)
    if _ready and not _ready[0].process.is_alive():
        _dismiss_ready()
    if warm:
        warm_up()
    hired = _ready.pop() if warm and _ready else _start(warm=False)
    if warm:
        warm_up()
    with suppress(ConnectionError):  # A worker that has died is noticed when it is listened to.
        hired.connection.send((Path.cwd(), root, ahead))
    return hired


def dismiss(hired: Worker, ran_scene: bool = False) -> None:
    """End a worker, and whatever its scene started."""
    started = worker.descendants(hired.process.pid) if ran_scene else []
    hired.process.kill()
    hired.process.join()
    hired.connection.close()
    worker.end(started)


def shut_down() -> None:
    """End the processes that serve the workers, which would otherwise linger a moment after this one."""
    _dismiss_ready()
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if "from multiprocessing." in (command := " ".join(child.cmdline())):
                child.kill()
                if "resource_tracker" not in command:  # Python waits for that one itself, and complains if it cannot.
                    child.wait()


def _dismiss_ready() -> None:
    while _ready:
        dismiss(_ready.pop())


def _start(warm: bool) -> Worker:
    ours, theirs = _CONTEXT.Pipe()
    process = _CONTEXT.Process(target=worker.serve, args=(theirs, warm))  # type: ignore[attr-defined]
    try:
        with _deaf(), _without_main():
            process.start()
    except (EOFError, ConnectionError):
        raise BuildError("a worker could not start; run the command again") from None
    finally:
        theirs.close()
    return Worker(ours, process)


@contextmanager
def _without_main() -> Iterator[None]:
    """A new process would run the caller's script again, and wait for ever for the folder that the caller holds."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _deaf() -> Iterator[None]:
    """Put off Ctrl-C. A spawned process inherits that, and so prints no traceback if it comes while it starts."""
    if FORKED or sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it lets Ctrl-C through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
