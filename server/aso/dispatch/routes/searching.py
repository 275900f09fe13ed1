"""The planner's search, whose compiled code this installation keeps in its data folder."""

from pathlib import Path

from aso.foundation.core.settings import settings
from aso.planner.compiling import Kernel, kernel_for
from aso.planner.effort import Effort, Listener
from aso.planner.model import Plan, Problem, Wishes
from aso.planner.process import compile_in_process, plan_in_process


def _folder() -> Path:
    return settings().data_dir / "compiled"


def compile_planner() -> None:
    compile_in_process(_folder())


def kernel(problem: Problem) -> Kernel:
    """For a short search in this process."""
    return kernel_for(problem, _folder())


def long_search(problem: Problem, effort: Effort, wishes: Wishes, listener: Listener) -> Plan:
    return plan_in_process(problem, _folder(), effort, wishes, listener)
