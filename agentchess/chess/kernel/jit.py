"""The decorators that compile the kernel's functions.

Left alone, Numba optimises every function together with all that it calls and makes machine code
of each. Here that is done once for each entry, which is quicker to do and gives faster code.
"""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from llvmlite.binding import Linkage
from numba import types
from numba.core import config
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates or raises, so reference counts and checks for zero are waste.
OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


class _Part(JITCodeLibrary):
    """Code that is only ever linked into its callers."""

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Whole(JITCodeLibrary):
    """An entry with all its parts. As nothing else can call those, the optimiser may reshape them."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class _Compiler(Compiler):
    def define_pipelines(self) -> Any:
        kind: Any = _Part if self.state.flags.no_cpython_wrapper else _Whole
        self.state.library = kind(self.state.targetctx.codegen(), "agentchess")
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class _Widening(CPUDispatcher):
    """Compiles a function once, where Numba would again for each literal and width of integer."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = (types.unliteral(arg) for arg in args)
        wide = tuple(types.int64 if isinstance(arg, types.Integer) else arg for arg in plain)
        return super().get_call_template(wide, kws)


class _Cache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba would first import all that it knows how to compile, which is a quarter of a warm start."""
        return self._load_overload(sig, target_context)


def _compile(function: Function, **options: bool | str) -> Function:
    dispatcher = _Widening(function, targetoptions=OPTIONS | options, pipeline_class=_Compiler)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """A function that only other compiled functions call."""
    return _compile(function, no_cpython_wrapper=True, forceinline=False)  # or a caller's would be inherited


def inlined(function: Function) -> Function:
    """A small function that is copied into its callers."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def spliced(function: Function) -> Function:
    """A part of a recursive function that calls it back.

    Numba cannot cache mutual recursion, so the part is copied into its caller before either is compiled.
    """
    return _compile(function, inline="always")


def entry(function: Function) -> Function:
    """A function that Python calls. It runs without the GIL."""
    return _compile(function, nogil=True)


def make_ready(function: Any, folder: Path | None) -> None:
    """Loads an entry from a folder, or else compiles it and saves it there. Its arguments are integers."""
    if folder is not None:
        settings: Any = config
        users_own, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
        try:
            function._cache = _Cache(function.py_func)
        finally:
            settings.CACHE_DIR = users_own
    function.compile((types.int64,) * function.py_func.__code__.co_argcount)
    function.disable_compile()
