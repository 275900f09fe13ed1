"""Every list, export and report as each kind of caller, in a company and in one ten times its size.

`scripts/bench growth [sqlite | postgresql] [RESOURCE ...]`
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus

from sqlalchemy import event

from aso.foundation.core.actor import Profile
from aso.foundation.core.database import db
from aso.rights import RIGHTS
from benchmarks import large
from benchmarks.company import Office, each_database, new_office
from benchmarks.measure import chosen_parts
from benchmarks.questions import Question, Request, prepare, reading_calls

USUAL = large.Size(days=70, districts=1)
TENFOLD = large.Size(days=70, districts=10)
# Their work is the same in both companies, so nothing excuses growth.
OUTSIDERS = (Profile.DRIVER, Profile.CUSTOMER)
_ROWS_SHOWN = 15
_MOST_ROUNDS = 4
_SECONDS_FOR_ROUNDS = 0.2


@dataclass(frozen=True)
class Answer:
    is_ok: bool
    seconds: float
    size: int
    queries: int


@dataclass(frozen=True)
class Growth:
    question: Question
    usual: Answer
    tenfold: Answer

    @property
    def of_time(self) -> float:
        return self.tenfold.seconds / self.usual.seconds

    @property
    def of_size(self) -> float:
        return max(self.tenfold.size / max(self.usual.size, 1), 1)

    @property
    def unexplained(self) -> float:
        """How many times longer it takes than a longer answer accounts for."""
        return self.of_time / self.of_size


def ask(office: Office, request: Request) -> Answer:
    statements = []

    def count(*arguments: object) -> None:
        statements.append(arguments)

    with office.app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", count)
    started = time.perf_counter()
    with office.client.get(request.path, headers=request.headers) as response:
        size = sum(len(chunk) for chunk in response.iter_encoded())
    seconds = time.perf_counter() - started
    event.remove(engine, "before_cursor_execute", count)
    if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise SystemExit(f"{request.path}: {response.status}")
    is_ok = response.status_code == HTTPStatus.OK
    return Answer(is_ok=is_ok, seconds=seconds, size=size, queries=len(statements))


def best_answers(*calls: tuple[Office, Request]) -> list[Answer]:
    """The quickest of each, asked in turns. What else the machine does can only add time."""
    ends_at = time.perf_counter() + _SECONDS_FOR_ROUNDS
    rounds: list[list[Answer]] = []
    while len(rounds) < _MOST_ROUNDS and time.perf_counter() < ends_at:
        rounds.append([ask(office, request) for office, request in calls])
    return [min(answers, key=lambda each: each.seconds) for answers in zip(*rounds, strict=True)]


def compare(
    usual: tuple[Office, Mapping[Question, Request]],
    tenfold: tuple[Office, Mapping[Question, Request]],
    resources: Sequence[str],
) -> list[Growth]:
    """Of the questions that both companies answer."""
    growths = []
    for question in usual[1]:
        if question.name.partition(".")[0] in resources:
            calls = [(office, requests[question]) for office, requests in (usual, tenfold)]
            less, more = best_answers(*calls)
            if less.is_ok and more.is_ok:
                growths.append(Growth(question, usual=less, tenfold=more))
    return growths


def unmeasured(office: Office, growths: Sequence[Growth], resources: Sequence[str]) -> list[str]:
    measured = {growth.question.name for growth in growths}
    calls = [(api.resource_name, action) for api, action, _ in reading_calls(office)]
    names = [f"{resource}.{action}" for resource, action in calls if resource in resources]
    return [name for name in names if name not in measured]


def print_table(title: str, growths: Sequence[Growth]) -> None:
    """The first rows, with each call only once."""
    print(f"\n{title:<50} {'ms':^17} {'queries':^9}  time  size  unexplained")
    first_of_each: dict[str, Growth] = {}
    for growth in growths:
        first_of_each.setdefault(growth.question.name, growth)
    for name, each in list(first_of_each.items())[:_ROWS_SHOWN]:
        print(
            f"{name:<39} {each.question.profile.lower():<10} "
            f"{1000 * each.usual.seconds:8.1f} {1000 * each.tenfold.seconds:8.1f} "
            f"{each.usual.queries:4} {each.tenfold.queries:4} "
            f"{each.of_time:5.1f} {each.of_size:5.1f} {each.unexplained:5.1f}"
        )


def print_growths(growths: Sequence[Growth]) -> None:
    of_outsiders = [each for each in growths if each.question.profile in OUTSIDERS]
    of_office = [each for each in growths if each.question.profile not in OUTSIDERS]
    print_table(
        "A driver and a customer, who should see no growth",
        sorted(of_outsiders, key=lambda each: each.of_time, reverse=True),
    )
    print_table(
        "The office, by growth beyond the answer's",
        sorted(of_office, key=lambda each: each.unexplained, reverse=True),
    )
    print_table("The slowest", sorted(growths, key=lambda each: each.tenfold.seconds, reverse=True))


def main() -> None:
    resources = chosen_parts(list(RIGHTS))
    for postgres_url in each_database():
        with new_office(postgres_url) as usual, new_office(postgres_url) as tenfold:
            growths = compare(
                (usual, prepare(usual, USUAL)), (tenfold, prepare(tenfold, TENFOLD)), resources
            )
            print_growths(growths)
            left_out = ", ".join(unmeasured(usual, growths, resources)) or "none"
            print(
                f"\n{len(growths)} questions. Calls with no record to read: {left_out}", flush=True
            )


if __name__ == "__main__":
    main()
