"""Results of slow computations, kept between runs so that a rebuild need not import torch."""

import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import ParamSpec, TypeVar, cast

from xoranim.libraries import PACKAGE, releases
from xoranim.store import Missing, Store, digest, key_of

P = ParamSpec("P")
T = TypeVar("T")

memory: ContextVar[Store | None] = ContextVar("memory", default=None)
"""Where results are kept. With none, everything is computed."""


def remember(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function of ``xoranim.compute``, or recall what the same code made of the same arguments."""
    store = memory.get()
    if store is None:
        return function(*args, **kwargs)
    call = digest(pickle.dumps((function, args, kwargs)))
    modules = {function.__module__, *(type(value).__module__ for value in (*args, *kwargs.values()))}
    key = key_of("memo", call, _sources(" ".join(modules)), releases("numpy", "scipy", "torch"))
    with suppress(Missing):
        return cast(T, pickle.loads(store.read(key)))
    result = function(*args, **kwargs)
    store.write(key, pickle.dumps(result))
    return result


def _sources(mentions: str) -> dict[str, str]:
    """Digests of the modules of ``compute`` that a text names, and of those that they import in turn."""
    found: dict[str, str] = {}
    pending = [mentions]
    while pending:
        for name in sorted(set(re.findall(r"\w+", pending.pop())) - set(found)):
            path = PACKAGE / "compute" / f"{name}.py"
            if path.exists():
                source = path.read_text(encoding="utf-8")
                found[name] = digest(source.encode())
                pending.append(" ".join(re.findall(r"(?m)^\s*(?:from|import) (?:.*\([^)]*\)|.*)", source)))
    return found
