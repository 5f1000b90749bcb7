"""How functions become machine code.

Kernels allocate nothing, so they run without reference counting and without the GIL. Metrics and
linkages reach them as numbers, not as types, so that one compilation serves them all.
"""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import caching, event, runtime, types
from numba.extending import models, overload_method, register_jitable, register_model, typeof_impl

from hclust.compiled.progress import say

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_METHODS: set[str] = set()


def kernel(function: F) -> F:
    """An entry point from Python, compiled on first use and kept on disk."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written: compile in every process
        dispatcher._cache = _Cache(function)
    return dispatcher


def inline(function: F) -> F:
    """A helper that is compiled into the kernels that call it."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def with_numpy(function: F) -> F:
    """A helper that calls NumPy, and so needs the reference counting that the others go without."""
    return register_jitable(_nrt=True)(function)


class _Structure(types.NamedTuple):
    """The type of our own NamedTuples, so that nobody else's gain methods."""


register_model(_Structure)(models.TupleModel)


def methods(cls: C) -> C:
    """Let kernels call a NamedTuple's methods, so that one loop serves several structures."""
    typeof_impl.register(cls)(lambda value, _: _Structure([*map(numba.typeof, value)], cls))
    for name, member in vars(cls).items():
        if inspect.isfunction(member) and not name.startswith("_") and name not in _METHODS:
            _METHODS.add(name)
            _dispatch(name, inspect.signature(member))
    return cls


def _dispatch(name: str, signature: inspect.Signature) -> None:
    """Resolve `x.name(...)` by the class of x, when compiling."""

    def method_of(self: Any, *arguments: Any) -> Any:
        return getattr(self.instance_class, name, None)

    method_of.__signature__ = signature  # type: ignore[attr-defined]
    options = {"forceinline": True, **_OPTIONS}
    overload_method(_Structure, name, jit_options=options, strict=False)(method_of)


class _Cache(caching.FunctionCache):
    """numba's cache of machine code, in a folder for this edition of the engine."""

    def __init__(self, function: Callable[..., Any]) -> None:
        usual = numba.config.CACHE_DIR
        folder = Path(usual or Path(__file__).parent / "__pycache__") / _edition()
        numba.config.CACHE_DIR = str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = usual

    def load_overload(self, signature: Any, context: Any) -> Any:
        """As numba's, without importing all that only compiling needs: every job would pay."""
        runtime.rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@cache
def _edition() -> str:
    """A hash of the engine's source: numba's own check misses a callee in another file."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for folder in ("compiled", "distances", "core"):
        for path in sorted((package / folder).glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


class _Announcer(event.Listener):
    """Says, once in a process, that the wait is for the compiler."""

    announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced and started.data["dispatcher"].__module__.startswith("hclust."):
            self.announced = True
            say("compiling kernels for this machine; they are kept, so this happens once")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
