"""Handing the marked functions to Numba."""

from collections.abc import Callable, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.registry import CPUDispatcher

from aso.planner.hot import MARKED

_OPTIONS = {
    "nopython": True,
    # No reference counts, for which each call would touch every array of the search.
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}


class _CompiledOnce(CPUDispatcher):
    """Takes every whole number as 64 bits. Numba would compile a copy for each mix of widths."""

    def get_call_template(self, args: Sequence[Any], kws: Any) -> Any:
        widened = [
            numba.int64 if isinstance(each, numba.types.Integer) else numba.types.unliteral(each)
            for each in args
        ]
        return super().get_call_template(widened, kws)


class Compiler:
    """It works on copies of the functions, so the originals go on calling plain Python."""

    def __init__(self, cache_folder: Path) -> None:
        numba.config.CACHE_DIR = str(cache_folder)
        # For any processor, so that a data folder or an image can move to another machine.
        numba.config.CPU_NAME = "generic"
        numba.config.CPU_FEATURES = ""
        self._copies = {function: _copy_of(function) for function in MARKED}
        compiled = {}
        for function, copy in self._copies.items():
            options = _OPTIONS | {"no_cpython_wrapper": True} | MARKED[function]
            compiled[function] = _CompiledOnce(copy, targetoptions=options)
        for copy in self._copies.values():
            for name, value in copy.__globals__.items():
                if isinstance(value, FunctionType):
                    copy.__globals__[name] = compiled.get(value, value)

    def entry(self, function: Callable[..., object], examples: Sequence[object]) -> Any:
        """For Python to call, with arguments like these. It comes from the cache if it can."""
        signature = tuple(numba.typeof(example) for example in examples)
        return numba.jit(signature, cache=True, nogil=True, **_OPTIONS)(self._copies[function])


def _copy_of(function: Callable[..., object]) -> FunctionType:
    return FunctionType(function.__code__, dict(function.__globals__))
