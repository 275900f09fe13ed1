"""Running the planner in a process of its own, so that the server goes on answering."""

import os
import pickle
import subprocess
import sys
import tempfile
import time

from aso.dispatch.routes.day_problem import DayProblem
from aso.foundation.jobs.running import Run
from aso.planner.checker import faults_of
from aso.planner.model import Plan

_REPORT_EVERY_SECONDS = 0.5
# The rest is for turning the plan into routes.
_PROGRESS_OF_SEARCH = 0.98


def solve(run: Run, day: DayProblem, seconds: float, balance: bool) -> Plan:
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as answer:
        pickle.dump((day.problem, seconds, balance), question, protocol=5)
        question.seek(0)
        day.network.travel.move_to_disk()
        command = [sys.executable, "-m", "aso.planner", str(os.getpid())]
        # In a group of its own, Ctrl+C does not reach it, and the job is handed back whole.
        with subprocess.Popen(command, stdin=question, stdout=answer, process_group=0) as solver:
            try:
                _report_until_done(run, solver, seconds)
            finally:
                # Reporting raises if the job has been cancelled.
                solver.kill()
        answer.seek(0)
        plan: Plan = pickle.load(answer)

    faults = faults_of(day.problem, plan)
    if faults:
        raise RuntimeError(f"The plan breaks its rules: {faults[:5]}")
    return plan


def _report_until_done(run: Run, solver: "subprocess.Popen[bytes]", seconds: float) -> None:
    started = time.monotonic()
    while True:
        try:
            solver.wait(_REPORT_EVERY_SECONDS)
            return
        except subprocess.TimeoutExpired:
            # The process takes about a second to start.
            share = (time.monotonic() - started) / (seconds + 1)
        run.report(min(share, _PROGRESS_OF_SEARCH))
