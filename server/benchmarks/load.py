"""A minute of a busy morning on a real server with a million pickups, while the day is being
planned.
"""

import http.client
import json
import os
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any

import orjson
from websockets.sync.client import connect

from benchmarks import large
from benchmarks.company import Office, new_office
from benchmarks.measure import kilobytes, serving

SECONDS, DISPATCHERS, SOCKETS = 60, 10, 500
# Over twenty times as often as a driver with 45 stops a day really reports.
REPORT_EVERY, BOARD_EVERY = 20, 3
QUEUES = (
    "isExpress=true&isUnassigned=true&state=planned",
    "state=failed&isClosed=false&tab=3",
    "needsReview=true",
)


class Morning:
    def __init__(self, port: int) -> None:
        self.port, self.ends = port, time.monotonic() + SECONDS
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def call(self, token: str, path: str, body: Any = None) -> Any:
        connection, started = (
            http.client.HTTPConnection("127.0.0.1", self.port),
            time.perf_counter(),
        )
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        connection.request(
            method, f"/api/{path}", None if body is None else json.dumps(body), headers
        )
        answer = connection.getresponse()
        content = answer.read()
        self.seconds["".join(c for c in path.partition("?")[0] if not c.isdigit())].append(
            time.perf_counter() - started
        )
        connection.close()
        if answer.status >= 400:
            self.errors.append(f"{path}: {answer.status}")
        return orjson.loads(content)

    def rounds(self, every: float, number: int) -> Any:
        due = time.monotonic() + Random(number).random() * every
        while due < self.ends:
            time.sleep(max(0, due - time.monotonic()))
            yield
            due += every

    def drive(self, number: int, token: str, pickup_ids: list[int]) -> None:
        """The calls that the driver's page makes for each stop."""
        for id, _ in zip(pickup_ids, self.rounds(REPORT_EVERY, number), strict=False):
            self.call(token, f"pickups/{id}/states", {"state": "done"})
            self.call(token, "routes/day")

    def dispatch(self, number: int, token: str, day: str, moves: list[tuple[int, int]]) -> None:
        """The board's own polling, and every 15 s a search and an assignment."""
        stamp = ""
        for round, _ in enumerate(self.rounds(BOARD_EVERY, number)):
            stamp = self.call(token, f"board?date={day}&since={stamp}")["stamp"]
            for queue in QUEUES:
                self.call(token, f"pickups?{queue}&range=[0,9]")
            if round % 5 == number % 5:
                pickup_id, driver_id = moves.pop()
                self.call(token, "pickups?tab=2&q=misto%20012&range=[0,24]")
                self.call(
                    token, "pickups/assign", {"driverId": driver_id, "pickupIds": [pickup_id]}
                )
                self.call(token, "dashboard")


def megabytes_of(pid: int) -> float:
    """With its children. Shared pages count once.

    The planner counts with its peak, which samples would miss.
    """
    process = Path(f"/proc/{pid}")
    try:
        is_planner = "planner" in (process / "cmdline").read_text()
        own = (
            kilobytes(process / "status", "VmHWM")
            if is_planner
            else kilobytes(process / "smaps_rollup", "Pss")
        )
        children = [
            int(child)
            for task in process.glob("task/*/children")
            for child in task.read_text().split()
        ]
    except (OSError, IndexError):
        return 0
    return own / 1024 + sum(map(megabytes_of, children))


def zone_where_it_is_morning() -> str:
    """The day that is left decides the planner's work. The signs of these zones are reversed."""
    return f"Etc/GMT{(datetime.now(UTC).hour - 7 + 12) % 24 - 12:+d}"


def run(office: Office) -> None:
    drivers, day = office.call("users?role=Driver"), office.call("installation")["now"][:10]
    tokens = [office.token_of(driver["email"]) for driver in drivers]
    routes = [office.call("routes/generate", {"driverId": driver["id"]}) for driver in drivers]
    work = [[id for stop in route["stops"] for id in stop["pickupIds"]] for route in routes]
    admins = [office.token_of("admin@example.com") for _ in range(DISPATCHERS)]
    moves = [(ids[-1], drivers[n - 1]["id"]) for n, ids in enumerate(work)]
    with (
        serving(office.environment) as (port, pid),
        ExitStack() as sockets,
        ThreadPoolExecutor(100) as pool,
    ):
        for number in range(SOCKETS):
            protocols: Any = ["aso", tokens[number % len(tokens)]]
            url = f"ws://127.0.0.1:{port}/api/notifications/ws"
            sockets.enter_context(
                connect(
                    url, subprotocols=protocols, proxy=None, ping_interval=None, close_timeout=0
                )
            )
        morning, idle, peak = Morning(port), megabytes_of(pid), 0.0
        job = morning.call(admins[0], "routes/plan", {"date": day, "seconds": SECONDS - 10})
        people = [pool.submit(morning.drive, n, token, work[n]) for n, token in enumerate(tokens)]
        people += [
            pool.submit(morning.dispatch, n, token, day, moves) for n, token in enumerate(admins)
        ]
        while not all(person.done() for person in people):
            peak = max(peak, megabytes_of(pid))
            time.sleep(2)
        for person in people:
            person.result()
        while (job := morning.call(admins[0], f"jobs/{job['id']}"))["status"] in (
            "queued",
            "running",
        ):
            time.sleep(1)
    everything = [each for taken in morning.seconds.values() for each in taken]
    for path, taken in {**morning.seconds, "All calls": everything}.items():
        if len(taken) > 20:
            marks = quantiles(taken, n=20)
            print(
                f"{path:<24} {len(taken):5} calls, median {1000 * marks[9]:5.0f} ms, 95th {1000 * marks[18]:5.0f} ms"
            )
    hours = sorted(route["durationS"] / 3600 for route in job["result"]["routes"])
    print(
        f"Errors: {morning.errors or 'none'}\n"
        f"The plan: {len(job['result']['unassigned'])} left over, days of {hours[0]:.1f} to {hours[-1]:.1f} hours\n"
        f"Memory: {idle:.0f} MB before, {peak:.0f} MB at the peak"
    )


def main() -> None:
    for name, server in (("SQLite", None), ("PostgreSQL", os.environ["ASO_TEST_POSTGRES_URL"])):
        print(f"== {name}", flush=True)
        with new_office(server, ASO_TIMEZONE=zone_where_it_is_morning()) as office:
            with office.app.app_context():
                large.build(1_000_000)
            run(office)


if __name__ == "__main__":
    main()
