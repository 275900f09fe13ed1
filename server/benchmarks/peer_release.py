"""The same problems in the planner of the release, which ASO_RELEASE names a Python for."""

import json
import os
import subprocess

from aso.planner.model import Problem
from benchmarks.instances import table_of

_PLAN = """
import json, sys
import numpy as np
from aso.routing.planner.model import Problem, Site, Task, Truck
from aso.routing.planner.planning import plan_day
asked = json.load(sys.stdin)
table = np.array(asked["table"], np.int32)
tasks = [Task(*each) for each in asked["tasks"]]
trucks = [Truck(*each) for each in asked["trucks"]]
sites = [Site(*each) for each in asked["sites"]]
plan = plan_day(Problem(table, tasks, trucks, sites), asked["seconds"], False, asked["seed"])
driving = 0
for truck, route in zip(trucks, plan.routes):
    nodes = [truck.start, *(visit.node for visit in route)]
    driving += int(table[nodes[:-1], nodes[1:]].sum())
print(json.dumps(None if plan.left else driving))
"""


def driving_by_release(problem: Problem, seconds: float, seed: int) -> int | None:
    """None if it leaves a stop out."""
    asked = {
        "table": table_of(problem.legs).tolist(),
        "tasks": [(task.node, task.seconds, task.kg) for task in problem.tasks],
        "trucks": [(t.start, t.end, t.leaves, t.back_by, t.max_kg) for t in problem.trucks],
        "sites": [(site.node, site.seconds) for site in problem.sites],
        "seconds": seconds,
        "seed": seed,
    }
    command = [os.environ["ASO_RELEASE"], "-I", "-c", _PLAN]
    answer = subprocess.check_output(command, input=json.dumps(asked), text=True)
    driving: int | None = json.loads(answer)
    return driving
