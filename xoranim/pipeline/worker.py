"""The loop in a worker process."""

import importlib
import importlib.machinery
import importlib.util
import marshal
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import CodeType
from typing import Any, cast

from xoranim.errors import BadInput, BuildError
from xoranim.pipeline.reads import is_library
from xoranim.store import Missing, Store, digest, key_of

tell: Callable[[object], None] = print
"""Sends news of the present job to the main process."""

compiled: dict[str, str] = {}
"""The digest of each source file, other than libraries', exactly as this process ran it."""


def serve(connection: Connection, root: Path) -> None:
    global tell
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and ends its workers.
    os.dup2(2, 1)  # A scene's prints must not mix with the JSON on stdout.
    threading.Thread(target=_follow_parent, daemon=True).start()
    store = Store(root)
    _distrust_bytecode(store)
    tell = lambda news: connection.send(("news", news))  # noqa: E731
    with suppress(EOFError, ConnectionError):
        while True:
            outcome = _run(store, connection.recv_bytes())
            sys.stdout.flush()
            connection.send(outcome)


def resolve(function: str) -> Callable[..., Any]:
    module, _, name = function.partition(":")
    return cast(Callable[..., Any], getattr(importlib.import_module(module), name))


def _run(store: Store, request: bytes) -> tuple[str, object]:
    try:
        function, args = pickle.loads(request)
        return "done", resolve(function)(store, *args)
    except (BadInput, BuildError, Missing) as error:
        return "failed", error
    except OSError as error:
        return "failed", BuildError(f"{error.strerror or error} while writing under {store.root.parent}")
    except Exception:
        return "failed", BuildError(traceback.format_exc().rstrip())


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _distrust_bytecode(store: Store) -> None:
    """Python trusts a .pyc whose source has the same size and second, which a quick edit has. Go by content."""
    stock = importlib.machinery.SourceFileLoader.get_code

    def get_code(loader: importlib.machinery.SourceFileLoader, name: str) -> CodeType | None:
        if is_library(loader.path):
            return stock(loader, name)
        source = loader.get_data(loader.path)
        compiled[loader.path] = digest(source)
        key = key_of("code", loader.path, digest(source), importlib.util.MAGIC_NUMBER, sys.flags.optimize)
        with suppress(Missing):
            return cast(CodeType, marshal.loads(store.read(key)))
        code = compile(source, loader.path, "exec", dont_inherit=True)
        with suppress(OSError):
            store.write(key, marshal.dumps(code))
        return code

    importlib.machinery.SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
