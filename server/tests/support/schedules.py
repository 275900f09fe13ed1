from datetime import date

from aso.work.imports.schedules.languages import style_of
from aso.work.imports.schedules.reading import read
from aso.work.imports.schedules.wording import Cell, Unclear, Wording

TODAY = date(2027, 1, 1)
_KINDS = {"week": "W", "evenWeek": "E", "oddWeek": "O"}


def rules_of(frequency="", weekdays="", header=(), anchor=None, **others):
    """Of a file with this one row."""
    texts = {"frequency": frequency, "weekdays": weekdays, **others}
    cells = tuple(Cell(field, text) for field, text in texts.items() if text)
    return read(Wording(cells, anchor), style_of(cells, header, ""), TODAY).rules


def outcome(*cells, **named):
    """The rules in short, or the code that holds the row."""
    try:
        return in_short(rules_of(*cells, **named))
    except Unclear as unclear:
        return unclear.code


def in_short(rules):
    """Such as "W14 E3@04-01..10-31": weekly, even, odd, Nth week, month, day of the month."""
    return " ".join(map(_rule_in_short, rules)) or "on call"


def _rule_in_short(rule):
    days = "".join(map(str, rule.get("weekdays", [])))
    season = "@{from}..{to}".format(**rule["season"]) if "season" in rule else ""
    if "dates" in rule:
        return ",".join(rule["dates"]) + season
    if "dayOfMonth" in rule:
        return f"D{rule['dayOfMonth']}{season}"
    if "ordinal" in rule:
        return f"M{rule['ordinal']}:{days}{season}"
    if "interval" in rule:
        return f"N{rule['interval']}:{days}/{rule['anchor']}{season}"
    return _KINDS[rule["every"]] + days + season
