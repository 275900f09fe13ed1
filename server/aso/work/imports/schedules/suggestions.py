"""The likely meanings of a wording that is not clear, for a clerk to pick from."""

from collections.abc import Iterator
from datetime import date

from aso.work.imports.schedules.languages import Style
from aso.work.imports.schedules.reading import fingerprint, read
from aso.work.imports.schedules.wording import FREQUENCY_FIELDS, Rules, Unclear, Wording

_PARITIES = ("sudý", "lichý")
_ORDINALS = ("první", "druhý", "třetí", "čtvrtý", "poslední")


def suggestions_for(wording: Wording, unclear: Unclear, style: Style, today: date) -> list[Rules]:
    found = list(unclear.suggested)
    for mended in _mended(wording, unclear.code):
        try:
            found.append(read(mended, style, today).rules)
        except Unclear as still:
            found += still.suggested
    return list({fingerprint(rules): rules for rules in found}.values())


def _mended(wording: Wording, code: str) -> Iterator[Wording]:
    """With what it lacks, or without one side of its contradiction."""
    days_only = wording.without(*FREQUENCY_FIELDS)
    match code:
        case "needsParity":
            yield from (wording.adding("week", parity) for parity in _PARITIES)
        case "needsOrdinal":
            yield from (wording.adding("week", ordinal) for ordinal in _ORDINALS)
        case "needsSeasons":
            for weekly, other in (("léto", "zima"), ("zima", "léto")):
                for parity in _PARITIES:
                    seasons = f"{weekly} týdně, {other} 1x14 {parity}"
                    yield wording.without("frequency").adding("frequency", seasons)
        case "noFrequency" | "maybeNotWeekly":
            yield days_only
            yield from (days_only.adding("week", parity) for parity in _PARITIES)
        case "weekdaysContradict" | "scheduleContradicts":
            yield _with_ranges_as_lists(wording)
            yield wording.without("week")
            yield wording.without("frequency")
        case "anchorContradicts":
            yield wording._replace(anchor=None)
        case "mixedLanguages":
            yield wording._replace(
                cells=tuple(cell._replace(is_foreign=True) for cell in wording.cells)
            )


def _with_ranges_as_lists(wording: Wording) -> Wording:
    """Twice a week, "Po-Čt" is most likely Monday and Thursday."""
    cells = [
        cell._replace(text=cell.text.replace("-", ",").replace("–", ","))
        if cell.field == "weekdays"
        else cell
        for cell in wording.cells
    ]
    return wording._replace(cells=tuple(cells))
