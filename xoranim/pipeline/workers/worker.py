"""The loop in a worker process."""

import importlib
import multiprocessing
import multiprocessing.pool
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

from xoranim.errors import BadInput, BuildError
from xoranim.pipeline.freshness.bytecode import import_by_content, outdated
from xoranim.store import Missing, Store

WARM = "xoranim.pipeline.workers.warm"

tell: Callable[[object], None] = print
"""Sends news of the present job to the main process."""


def serve(connection: Connection, warm: bool) -> None:
    """Hear where to work, and then do one job after another."""
    global tell
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and ends its workers.
    with suppress(OSError):  # Under a windowed program on Windows there are no streams.
        os.dup2(2, 1)  # A scene's prints must not mix with the JSON on stdout.
    sys.stdout = sys.stderr
    threading.Thread(target=_follow_parent, daemon=True).start()
    if warm:
        importlib.import_module(WARM)
    _host_pools(connection)
    tell = lambda news: connection.send(("news", news))  # noqa: E731
    with suppress(EOFError, ConnectionError):
        folder, root, ahead = connection.recv()
        os.chdir(folder)
        store = Store(root)
        import_by_content(store)
        with suppress(Exception):  # The job that needs the module will say what is wrong with it.
            for module in ahead:
                importlib.import_module(module)
        while True:
            outcome = _run(store, connection.recv_bytes())
            print(end="", flush=True)
            connection.send(outcome)


def descendants(pid: int | None) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return list(psutil.Process(pid).children(recursive=True))
    return []


def end(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _run(store: Store, request: bytes) -> tuple[str, object]:
    if outdated():
        return "outdated", None
    try:
        function, args = pickle.loads(request)
        return "done", function(store, *args)
    except (BadInput, BuildError, Missing) as error:
        return "failed", error
    except OSError as error:
        return "failed", BuildError(f"{error.strerror or error} while writing under {store.root.parent}")
    except Exception:
        return "failed", BuildError(traceback.format_exc().rstrip())


def _host_pools(connection: Connection) -> None:
    """Let a scene use ``multiprocessing``. A ``Pool`` waits for ever for a process that died, so that fails the job."""
    multiprocessing.set_start_method("fork" if sys.platform == "linux" else "spawn", force=True)
    if sys.platform == "linux":
        os.register_at_fork(after_in_child=connection.close)  # Or the main process would not see this one die.
    pool: Any = multiprocessing.pool.Pool
    stock = pool._join_exited_workers

    def join_exited_workers(processes: list[multiprocessing.Process]) -> Any:
        if any(process.exitcode for process in processes):
            advice = "unless they are forked, as on Linux, its functions must be in a module beside the scene"
            connection.send(("failed", BuildError(f"a process of the scene's multiprocessing.Pool died; {advice}")))
            threading.Event().wait()  # The main process now ends this one.
        return stock(processes)

    pool._join_exited_workers = staticmethod(join_exited_workers)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end(descendants(os.getpid()))
        os._exit(1)
