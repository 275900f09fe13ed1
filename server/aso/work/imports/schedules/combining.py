"""Putting the clauses of a row's cells together, so that each says all that a rule needs."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import reduce

from aso.foundation.core.days import DAY
from aso.work.imports.schedules.clauses import Clause, Grouping, joined
from aso.work.imports.schedules.phrases import FORTNIGHT, MONTH, Season
from aso.work.imports.schedules.wording import Assumed, Cell, Unclear

SUMMER = ("04-01", "10-31")
_SEASON_OF_FIELD = {"summerFrequency": Season("summer"), "winterFrequency": Season("winter")}

Bounds = tuple[str, str]


def combined(cells: Sequence[tuple[Cell, Grouping]]) -> Grouping:
    """A cell of one clause speaks of every clause of a cell that has several."""
    shared = Clause()
    several: list[Grouping] = []
    for grouping in _by_subject(cells):
        if len(grouping.clauses) == 1 and grouping.total is None:
            shared = joined(shared, grouping.clauses[0])
        elif grouping.clauses:
            several.append(grouping)
    if not several:
        return Grouping((shared,))
    return _sharing(reduce(_paired_by_season, several), shared)


def _by_subject(cells: Sequence[tuple[Cell, Grouping]]) -> list[Grouping]:
    """The columns of the seasons are read as one cell, and so are those of the weekdays."""
    groupings = []
    seasons: list[Clause] = []
    days: list[Clause] = []
    for cell, grouping in cells:
        if cell.field in _SEASON_OF_FIELD:
            season = Clause(season=_SEASON_OF_FIELD[cell.field])
            seasons += [joined(season, clause) for clause in grouping.clauses]
        elif cell.days:
            days += grouping.clauses
        else:
            groupings.append(grouping)
        if grouping.total and (cell.days or cell.field in _SEASON_OF_FIELD):
            raise Unclear("ambiguousSchedule")
    return [*groupings, Grouping(tuple(seasons)), Grouping(tuple(days))]


def _paired_by_season(first: Grouping, second: Grouping) -> Grouping:
    by_season = {clause.season: clause for clause in second.clauses}
    seasons = [clause.season for clause in first.clauses]
    are_alike = len(seasons) == len(second.clauses) == len(by_season) and {*seasons} == {*by_season}
    if not are_alike or first.total or second.total:
        raise Unclear("scheduleContradicts")
    return Grouping(tuple(joined(clause, by_season[clause.season]) for clause in first.clauses))


def _sharing(grouping: Grouping, shared: Clause) -> Grouping:
    clauses, total = grouping.clauses, grouping.total
    has_seasons = any(clause.season for clause in clauses)
    if not has_seasons and not all(clause.names_days or clause.nth for clause in clauses):
        # Such as "sudý, lichý", which may be both or either.
        raise Unclear("unknownFrequency")
    if has_seasons and shared.season == Season("all"):
        shared = replace(shared, season=None)
    if has_seasons and shared.season:
        raise Unclear("scheduleContradicts")
    if shared.other and shared.other.kind == "COMBINED" and has_seasons:
        shared = replace(shared, other=None)
    if not has_seasons and shared.rate:
        total = joined(Clause(rate=total), Clause(rate=shared.rate)).rate
        shared = replace(shared, rate=None)
    if not has_seasons and _are_all_the_days(shared, clauses):
        shared = replace(shared, weekdays=None)
    parts = [_part_for(clause, shared) for clause in clauses]
    for slot in ("parity", "nth"):
        if getattr(shared, slot) and not any(getattr(part, slot) for part in parts):
            raise Unclear("scheduleContradicts")
    whole = [joined(clause, part) for clause, part in zip(clauses, parts, strict=True)]
    return Grouping(tuple(_with_days_said_once(whole) if has_seasons else whole), total)


def _are_all_the_days(shared: Clause, clauses: Sequence[Clause]) -> bool:
    """A cell "Po, Čt" beside "pondělí, lichý čtvrtek" only repeats them."""
    if not shared.weekdays or not all(clause.weekdays for clause in clauses):
        return False
    days = {day for clause in clauses if clause.weekdays for day in clause.weekdays.days}
    return days == shared.weekdays.days


def _part_for(clause: Clause, shared: Clause) -> Clause:
    """A column of even and odd speaks of the fortnightly season, and not of the weekly one."""
    if clause.other:
        return Clause()
    cycle = clause.rate.cycle if clause.rate else None
    return replace(
        shared,
        parity=shared.parity if cycle in (None, FORTNIGHT) else None,
        nth=shared.nth if cycle in (None, MONTH) else None,
    )


def _with_days_said_once(clauses: list[Clause]) -> list[Clause]:
    """In "středa, v létě týdně, v zimě sudý týden" the day is that of both seasons."""
    said = {clause.weekdays for clause in clauses if clause.weekdays}
    if len(said) != 1:
        return clauses
    [weekdays] = said
    return [
        clause if clause.names_days or clause.other else replace(clause, weekdays=weekdays)
        for clause in clauses
    ]


def bounds_of_seasons(clauses: Sequence[Clause], assumed: set[Assumed]) -> list[Bounds | None]:
    """For each clause, its first and last day of the year. None is all of it."""
    seasons = [clause.season or Season() for clause in clauses]
    given = {season.bounds for season in seasons if season.bounds}
    found: list[Bounds | None] = []
    for season in seasons:
        if season.bounds or season.name not in ("summer", "winter"):
            found.append(season.bounds)
        else:
            found.append(_bounds_by_name(season.name, seasons, given, assumed))
    replacing = [
        (clause, bounds)
        for clause, bounds in zip(clauses, found, strict=True)
        if bounds and not clause.is_addition
    ]
    for index, clause in enumerate(clauses):
        if seasons[index].name == "rest":
            found[index] = _rest_of_year({bounds for bounds in found if bounds})
        elif clause.season is None and replacing:
            _check_is_replaced(clause, [other for other, _ in replacing])
            found[index] = _rest_of_year({bounds for _, bounds in replacing})
    return found


def _bounds_by_name(
    name: str, seasons: Sequence[Season], given: set[Bounds], assumed: set[Assumed]
) -> Bounds:
    own = {season.bounds for season in seasons if season.bounds and season.name == name}
    if len(own) == 1:
        return own.pop()
    if given:
        return _rest_of_year(given)
    assumed.add(Assumed("summer"))
    return SUMMER if name == "summer" else _rest_of_year({SUMMER})


def _check_is_replaced(usual: Clause, seasonal: Sequence[Clause]) -> None:
    """In "Po, v létě Čt", Thursday may be added to Monday, or take its place."""
    for clause in seasonal:
        if clause.other:
            continue
        if not (usual.weekdays and clause.weekdays and usual.weekdays.days & clause.weekdays.days):
            raise Unclear("ambiguousSchedule" if usual.names_days else "noWeekdays")


def _rest_of_year(taken: set[Bounds]) -> Bounds:
    if len(taken) != 1:
        raise Unclear("ambiguousSchedule")
    # In a leap year, so that 29 February is in one of them.
    first, last = (date.fromisoformat(f"2000-{day}") for day in next(iter(taken)))
    if f"{last + DAY:%m-%d}" == f"{first:%m-%d}":
        raise Unclear("scheduleContradicts")
    return f"{last + DAY:%m-%d}", f"{first - DAY:%m-%d}"
