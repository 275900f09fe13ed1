"""Plans the problem pickled on standard input, at a priority that leaves the cores to requests when
they need them. Its argument is the id of the process that started it.
"""

import os
import pickle
import signal
import sys
import threading
import time

from aso.planner.planning import plan_day


def end_with(parent: int) -> None:
    """Nobody would read the plan once the worker that asked for it is gone."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


# A service manager sends it to every process. The job must not fail for want of a plan.
signal.signal(signal.SIGTERM, signal.SIG_IGN)
threading.Thread(target=end_with, args=(int(sys.argv[1]),), daemon=True).start()
os.nice(15)
pickle.dump(plan_day(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
