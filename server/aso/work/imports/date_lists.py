"""A calendar with a row for each pickup. Rows that differ only in their date are one plan."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from aso.work.imports.problems import Held
from aso.work.imports.rows import Row
from aso.work.imports.schedule_cells import FIELDS

_MOST_DATES = 1000


def date_lists(rows: Sequence[Row]) -> list[list[Row]]:
    """The first row of each gets all its dates, and stands for the others."""
    if not any(map(_date_of, rows)):
        return []
    lists = defaultdict(list)
    seen: Counter[tuple[str, str | None]] = Counter()
    for row in rows:
        # A date that cannot be read belongs to its list too.
        is_mistyped = row.schedule and row.schedule.held and row.wording[:1].isdigit()
        if _date_of(row) or (is_mistyped and "x" not in row.wording):
            terms = {name: value for name, value in row.plan.items() if name not in FIELDS}
            bin = repr((row.customer, row.place, row.service, terms, row.occurrence))
            # The same date again is another bin.
            seen[bin, _date_of(row)] += 1
            lists[bin, seen[bin, _date_of(row)] if _date_of(row) else 1].append(row)
    found = [each for each in lists.values() if len(each) > 1 and any(map(_date_of, each))]
    for each in found:
        _join(each)
    return found


def share_fate(rows: Sequence[Row]) -> None:
    """Half a list, fixed and loaded later, would replace the other half. So all are held."""
    first = rows[0]
    for row in rows[1:]:
        row.occurrence = first.occurrence
        row.held = row.held or first.held


def _date_of(row: Row) -> str | None:
    match row.rules:
        case [{"every": "dates", "dates": [day]} as rule] if "season" not in rule:
            return str(day)
    return None


def _join(rows: Sequence[Row]) -> None:
    for row in rows:
        if row.schedule and row.schedule.held:
            row.hold(row.schedule.held)
    at_fault = next((row for row in rows if row.held), None)
    if at_fault or len(rows) > _MOST_DATES:
        held = Held(None, "listHeld", at_fault.number) if at_fault else Held("frequency", "tooLong")
        for row in rows:
            row.held = row.held or held
        return
    first = rows[0]
    assert first.schedule is not None
    assert first.schedules is not None
    dates = sorted(filter(None, map(_date_of, rows)))
    said = {"frequency": ", ".join(dates)}
    joined = replace(
        first.schedule,
        text=", ".join(row.wording for row in rows[:5]) + ("…" if len(rows) > 5 else ""),
        said=said,
        rules=[{"every": "dates", "dates": dates}],
    )
    for row in rows:
        row.plan = {name: value for name, value in row.plan.items() if name not in FIELDS} | said
        row.schedule = joined
        row.wording = joined.text
        row.take(joined)
