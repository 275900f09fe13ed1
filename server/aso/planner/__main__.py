"""The planner's own process. With no arguments, it compiles the search for this installation.

Otherwise they are its work (`compile` or `plan`), the folder of the compiled search, and the id of
the process that started it. `process.py` has the other side.
"""

import os
import signal
import sys
import threading
import time
from pathlib import Path

from aso.planner.compiling import INSTALLED, compile_ahead
from aso.planner.process import answer_question


def end_with(parent: int) -> None:
    """Nobody would read the plan once the worker that asked for it is gone."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def main(work: str, folder: str, parent: str) -> None:
    # A service manager sends it to every process. The job must not fail for want of a plan.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=end_with, args=(int(parent),), daemon=True).start()
    if work == "compile":
        compile_ahead(Path(folder))
    else:
        # This leaves the cores to requests when they need them.
        os.nice(15)
        answer_question(Path(folder))


if sys.argv[1:]:
    main(*sys.argv[1:])
else:
    compile_ahead(INSTALLED)
