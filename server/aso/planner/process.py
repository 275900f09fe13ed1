"""Running a long search in a process of its own, whose memory goes when it ends."""

import os
import pickle
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from aso.planner.checker import faults_of
from aso.planner.compiling import is_compiled, kernel_for
from aso.planner.effort import Effort, Listener
from aso.planner.model import Plan, Problem, Wishes
from aso.planner.planning import plan_day

_REPORT_EVERY_SECONDS = 0.5
# The answer's file starts with the share that is done, which the process keeps overwriting.
_PROGRESS = struct.Struct("d")


def compile_in_process(folder: Path) -> None:
    if not is_compiled(folder):
        with _start("compile", folder) as process:
            if process.wait():
                raise RuntimeError("The planner could not be compiled.")


def plan_in_process(
    problem: Problem, folder: Path, effort: Effort, wishes: Wishes, listener: Listener
) -> Plan:
    """The checker has passed the plan that it gives."""
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as answer:
        pickle.dump((problem, effort, wishes), question, protocol=5)
        question.seek(0)
        answer.write(_PROGRESS.pack(0))
        answer.flush()
        with _start("plan", folder, stdin=question, stdout=answer) as process:
            try:
                _report_until_done(process, answer, listener)
            finally:
                # The listener raises if the search is no longer wanted.
                process.kill()
        answer.seek(_PROGRESS.size)
        plan: Plan = pickle.load(answer)

    faults = faults_of(problem, plan)
    if faults:
        raise RuntimeError(f"The plan breaks its rules: {faults[:5]}")
    return plan


def answer_question(folder: Path) -> None:
    """The new process's side."""

    def note_progress(share: float) -> None:
        os.pwrite(sys.stdout.fileno(), _PROGRESS.pack(share), 0)

    problem, effort, wishes = pickle.load(sys.stdin.buffer)
    plan = plan_day(problem, kernel_for(problem, folder), effort, wishes, note_progress)
    pickle.dump(plan, sys.stdout.buffer)


def _start(work: str, folder: Path, **streams: Any) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "aso.planner", work, str(folder), str(os.getpid())]
    # In a group of its own, Ctrl+C does not reach it, and its job is handed back whole.
    return subprocess.Popen(command, process_group=0, **streams)


def _report_until_done(
    process: "subprocess.Popen[bytes]", answer: IO[bytes], listener: Listener
) -> None:
    while True:
        try:
            process.wait(_REPORT_EVERY_SECONDS)
            return
        except subprocess.TimeoutExpired:
            [share] = _PROGRESS.unpack(os.pread(answer.fileno(), _PROGRESS.size, 0))
        listener(share)
