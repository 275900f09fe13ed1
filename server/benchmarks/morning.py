"""The calls that drivers and dispatchers make in a busy morning, each of them timed."""

import http.client
import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import orjson

# Over twenty times as often as a driver with 45 stops a day really reports.
REPORT_EVERY_SECONDS = 20
BOARD_EVERY_SECONDS = 3
POLLS_PER_ASSIGNMENT = 5
QUEUES = (
    "isExpress=true&isUnassigned=true&state=planned",
    "state=failed&isClosed=false&tab=3",
    "needsReview=true",
)


@dataclass(frozen=True)
class Move:
    pickup_id: int
    driver_id: int


class Morning:
    def __init__(self, port: int, seconds: float) -> None:
        self._port = port
        self._ends_at = time.monotonic() + seconds
        # By path, without its ids and its query.
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def call(self, token: str, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        started = time.perf_counter()
        if body is None:
            connection.request("GET", f"/api/{path}", headers=headers)
        else:
            connection.request("POST", f"/api/{path}", body=json.dumps(body), headers=headers)
        answer = connection.getresponse()
        content = answer.read()
        seconds = time.perf_counter() - started
        connection.close()

        self.seconds[re.sub(r"\d+|\?.*", "", path)].append(seconds)
        if answer.status >= 400:
            self.errors.append(f"{path}: {answer.status}")
        return orjson.loads(content)

    def drive(self, number: int, token: str, pickup_ids: list[int]) -> None:
        """The calls that the driver's page makes for each stop."""
        ticks = self._ticks(REPORT_EVERY_SECONDS, seed=number)
        for pickup_id, _ in zip(pickup_ids, ticks, strict=False):
            self.call(token, f"pickups/{pickup_id}/states", {"state": "done"})
            self.call(token, "routes/day")

    def dispatch(self, number: int, token: str, day: str, moves: list[Move]) -> None:
        """The board's own polling, and now and then a search and an assignment."""
        stamp = ""
        for tick in self._ticks(BOARD_EVERY_SECONDS, seed=number):
            stamp = self.call(token, f"board?date={day}&since={stamp}")["stamp"]
            for queue in QUEUES:
                self.call(token, f"pickups?{queue}&range=[0,9]")
            if tick % POLLS_PER_ASSIGNMENT == number % POLLS_PER_ASSIGNMENT:
                move = moves.pop()
                assignment = {"driverId": move.driver_id, "pickupIds": [move.pickup_id]}
                self.call(token, "pickups?tab=2&q=misto%20012&range=[0,24]")
                self.call(token, "pickups/assign", assignment)
                self.call(token, "dashboard")

    def _ticks(self, every: float, seed: int) -> Iterator[int]:
        """Counts until the morning ends. Each person starts at a moment of their own."""
        due = time.monotonic() + Random(seed).random() * every
        tick = 0
        while due < self._ends_at:
            time.sleep(max(0, due - time.monotonic()))
            yield tick
            tick += 1
            due += every
