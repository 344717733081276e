"""Results of slow computations, kept between runs so that a rebuild need not import torch or set text again."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple, ParamSpec, TypeVar, cast

from xoranim.libraries import code_digest, releases
from xoranim.store import Missing, Store, digest, key_of

P = ParamSpec("P")
T = TypeVar("T")


class Memory(NamedTuple):
    store: Store
    recall: bool = True


memory: ContextVar[Memory | None] = ContextVar("memory", default=None)
"""Where results are kept. With none, everything is computed."""


def remember(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a pure function of this package, or recall what the same code made of the same arguments."""
    if (kept := memory.get()) is None:
        return function(*args, **kwargs)
    store, recall = kept
    call = digest(pickle.dumps((function, args, kwargs)))
    modules = {function.__module__, *(type(value).__module__ for value in (*args, *kwargs.values()))}
    key = key_of("memo", call, _maker(*sorted(modules)))
    if recall:
        with suppress(Missing):
            return cast(T, pickle.loads(store.read(key)))
    result = function(*args, **kwargs)
    store.write(key, pickle.dumps(result))
    return result


@cache
def _maker(*modules: str) -> str:
    """A process that remembers runs one scene, with the code that it first read."""
    return key_of(code_digest(*modules), releases("numpy", "scipy", "torch", "typst"))
