"""Plans the problem pickled on standard input, at a priority that leaves the cores to requests when
they need them.
"""

import os
import pickle
import sys

from aso.planner.planning import plan_day

os.nice(15)
pickle.dump(plan_day(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
