"""The decorators that compile the kernel's functions."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import types
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates or raises, so reference counts and checks for zero are waste.
OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Widening(CPUDispatcher):
    """Compiles a function once, where Numba would again for each literal and width of integer."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = (types.unliteral(arg) for arg in args)  # type: ignore[no-untyped-call]
        wide = tuple(types.int64 if isinstance(arg, types.Integer) else arg for arg in plain)
        return super().get_call_template(wide, kws)  # type: ignore[no-untyped-call]


def _compile(function: Function, **options: bool) -> Function:
    return cast(Function, _Widening(function, targetoptions=OPTIONS | options))  # type: ignore[no-untyped-call]


def compiled(function: Function) -> Function:
    """A function that only other compiled functions call."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """A small function that is copied into its callers."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def entry(function: Function) -> Function:
    """A function that Python calls. It runs without the GIL."""
    return _compile(function, nogil=True)
