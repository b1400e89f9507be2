"""The decorators that compile the kernel's functions.

Left alone, Numba optimises every function together with all that it calls and makes machine code
of each. Here that is done once for each entry, which is quicker to do and gives faster code.
"""

# Numba's interface for extensions has no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from llvmlite.binding import Linkage
from numba import types
from numba.core import config
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.typeinfer import TypeInferer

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
        # Numba would first make a pass of its own over the reference counts, of which there are none.
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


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


@contextmanager
def _typing_once(context: Any) -> Iterator[None]:
    """Numba would type a whole function again at each call that it makes to itself, though the kernel's all
    return integers. And it would look for an operator's signature again on each of its passes.
    """
    inferer: Any = TypeInferer
    resolve, resume = context.resolve_function_type, inferer.return_types_from_partial
    known = cache(lambda function, args: resolve(function, args, {}))
    context.resolve_function_type = lambda function, args, kws: (
        known(function, tuple(args))
        if isinstance(function, types.Function) and not kws
        else resolve(function, args, kws)
    )
    inferer.return_types_from_partial = lambda self: types.int64
    try:
        yield
    finally:
        del context.resolve_function_type
        inferer.return_types_from_partial = resume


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
    with global_compiler_lock, _typing_once(function.typingctx):
        function.compile((types.int64,) * function.py_func.__code__.co_argcount)
    function.disable_compile()
