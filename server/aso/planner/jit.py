"""Handing the marked functions to Numba.

Left to itself, Numba would compile a function anew for each mix of integer widths, and optimise it
again with each of its callers. The classes here do both once, which takes a third of the time.
They rely on Numba's insides, so its version is pinned.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler as Pipeline
from numba.core.registry import CPUDispatcher
from numba.cpython import slicing

from aso.planner.hot import MARKED

_OPTIONS = {
    "nopython": True,
    # No reference counts, for which each call would touch every array of the search.
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


class _InnerFunction(CPUDispatcher):
    def get_call_template(self, args: Sequence[Any], kws: Any) -> Any:
        widened = [
            numba.int64 if isinstance(each, numba.types.Integer) else numba.types.unliteral(each)
            for each in args
        ]
        return super().get_call_template(widened, kws)


class _InnerLibrary(JITCodeLibrary):
    """It is only linked into an entry's library, and never run by itself."""

    # Numba would write into its machine code, which does not exist.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        # Then each takes only the arrays that it uses, and not the whole search.
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class _InnerPipeline(Pipeline):
    library_class: type = _InnerLibrary

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = self.library_class(self.state.targetctx.codegen(), "search")
        self.state.library.enable_object_caching()


class _EntryPipeline(_InnerPipeline):
    library_class = _EntryLibrary


class Compiler:
    """It works on copies of the functions, so the originals go on calling plain Python."""

    def __init__(self, cache_folder: Path) -> None:
        numba.config.CACHE_DIR = str(cache_folder)
        # For any processor, so that a data folder or an image can move to another machine.
        numba.config.CPU_NAME = "generic"
        numba.config.CPU_FEATURES = ""
        numba.config.LOOP_VECTORIZE = False
        # No index counts from the end, and allowing for that would slow every look-up.
        slicing.fix_index = lambda builder, index, size: index
        self._copies = {function: _copy_of(function) for function in MARKED}
        compiled = {}
        for function, copy in self._copies.items():
            options = _OPTIONS | {"no_cpython_wrapper": True} | MARKED[function]
            compiled[function] = _InnerFunction(
                copy, targetoptions=options, pipeline_class=_InnerPipeline
            )
        for copy in self._copies.values():
            for name, value in copy.__globals__.items():
                if isinstance(value, FunctionType):
                    copy.__globals__[name] = compiled.get(value, value)

    def entry(self, function: Callable[..., object], examples: Sequence[object]) -> Any:
        """For Python to call, with arguments like these. It comes from the cache if it can."""
        signature = tuple(numba.typeof(example) for example in examples)
        options = _OPTIONS | {"cache": True, "nogil": True, "pipeline_class": _EntryPipeline}
        return numba.jit(signature, **options)(self._copies[function])


def _copy_of(function: Callable[..., object]) -> FunctionType:
    return FunctionType(function.__code__, dict(function.__globals__))
