"""From a frequency as haulers write it, such as "1x14 sudý", to a plan's rules."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from aso.foundation.core.text import fold
from aso.work.imports.problems import Held
from aso.work.imports.weekdays import weekdays_in, words_of
from aso.work.plans.recurrence import LAST, Rule, RuleJson

MONTH = 30
_ON_CALL = re.compile(
    r"(na |dle )?(vyzv[uya]|zavolani|objednavk[uy]|objednani|potreby)|on (call|demand|request)"
    r"|(auf|nach) (abruf|bedarf)|sur (appel|demande)|a la demande|a pedido|sob pedido|por chamada"
)
_WEEKS = r"(?:tyd\w*|weeks?|wochen?|semaines?|semanas?)"
_DAYS = r"(?:dn[iuy]|denni|days?|tagen?|tage|jours?|dias?)"
# Each gives the days of one cycle, from the number in its group if it has one. The first to match
# counts.
_CYCLES = (
    (rf"(\d{{1,3}}) ?-?(?:{_WEEKS}|wochentlich)", 7),
    (rf"(\d{{1,3}}) ?-?(?:{_DAYS}|tag(?:l?ich|ig))", 1),
    (
        r"ctrnactidenn\w*|ob tyden|fortnight\w*|other week|zweiwochentlich|quinzaine|quinzenal\w*",
        14,
    ),
    (r"mesic\w*|month\w*|monat\w*|mois|mensuel\w*|mensal\w*|mes", MONTH),
    (rf"{_WEEKS}|weekly|wochentlich|hebdo\w*|semanal\w*", 7),
    (r"denne|daily|taglich|quotidien\w*|diari\w*", 1),
    (r"(?<![\w.])(7|14|21|28|30|31|35|42|56)(?!\.)", 1),
)
_MONTHLY = r"mesic|month|monat|mois|mensu|mensal|\bmes\b|30"
# "Každé druhé pondělí" is every 14 days, not the month's second Monday.
_EVERY_NTH = re.compile(
    rf"(?:kazd\w+|every|jede\w*) (?:(?P<second>druh\w+|second|zweite\w*|2\.)"
    rf"|tret\w+|third|dritte\w*|3\.)(?: {_WEEKS})?"
)
_TIMES = re.compile(r"\b(\d) ?-?(?:[x×/]|krat|times|mal|fois|vezes|vez)(?![a-z])")
_TIMES_IN_WORDS = {
    "jednou": 1,
    "dvakrat": 2,
    "trikrat": 3,
    "once": 1,
    "twice": 2,
    "einmal": 1,
    "zweimal": 2,
}
_PARITIES = {
    "evenWeek": r"sud\w+|even|gerade\w*|paires?|par(?:es)?(?! semaine| mois)",
    "oddWeek": r"lich\w+|odd|ungerade\w*|impaires?|impar(?:es)?",
}
_ORDINALS = {
    1: r"prvni\w*|first|1st|erste\w*|premier\w*|1er|primeir[oa]|1\.",
    2: r"druh\w+|second|2nd|zweite\w*|deuxieme|segundo|2\.",
    3: r"treti\w*|third|3rd|dritte\w*|troisieme|terceir[oa]|3\.",
    4: r"ctvrt(?:y|a|e|ou)|fourth|4th|vierte\w*|quatrieme|quarto|4\.",
    LAST: r"posledni\w*|last|letzte\w*|dernier\w*|ultim[oa]",
}
_FILLING = (
    "za kazdy kazdou kazde kazdych v a vzdy per every each of the on in pro alle jede jeden im am "
    "der par tous toutes les le du de chaque por cada em"
)
_FILLERS = set(_FILLING.split())


@dataclass(frozen=True)
class Frequency:
    # Zero is on call.
    cycle_days: int
    times: int | None = None
    parity: str | None = None
    ordinals: tuple[int, ...] = ()
    weekdays: tuple[int, ...] = ()


@lru_cache(maxsize=1024)
def read_frequency(typed: str) -> Frequency:
    text = fold(typed)
    if _ON_CALL.fullmatch(text):
        return Frequency(0)
    text = {"s": "sudy", "l": "lichy"}.get(text, text)
    if re.fullmatch("[1-6]", text):
        raise Held("frequency", "unknownFrequency", typed)
    if not re.search(_MONTHLY, text):
        text = _EVERY_NTH.sub(lambda nth: f" {14 if nth['second'] else 21} ", text)

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal text
        found = re.search(rf"(?<![a-z])(?:{pattern})(?!\w)", text)
        text = text.replace(found[0], " ", 1) if found else text
        return found

    times = next((count for word, count in _TIMES_IN_WORDS.items() if take(word)), None)
    if counted := _TIMES.search(text):
        times, text = int(counted[1]), text.replace(counted[0], " ", 1)
    parities = [name for name, pattern in _PARITIES.items() if take(pattern)]
    ordinals = tuple(number for number, pattern in _ORDINALS.items() if take(pattern))
    cycle = next(
        (days * int(m[1] if m.lastindex else 1) for p, days in _CYCLES if (m := take(p))), None
    )
    if parities:
        take(_WEEKS)
        cycle = 14 if cycle in (None, 7) else cycle
    elif ordinals and cycle in (None, MONTH, 31):
        cycle = MONTH
        take(_WEEKS)
    weekdays = weekdays_in([word for word in words_of(text.strip(" -–")) if word not in _FILLERS])
    if cycle is None and weekdays and times is None:
        cycle = 7
    cycle = MONTH if cycle == 31 else cycle
    is_known = cycle is not None and (cycle in (1, MONTH) or (cycle % 7 == 0 and 0 < cycle <= 728))
    if cycle is None or not is_known or weekdays is None or len(parities) > 1:
        raise Held("frequency", "unknownFrequency", typed)
    if (parities and cycle != 14) or (ordinals and cycle != MONTH):
        raise Held("frequency", "unknownFrequency", typed)
    return Frequency(cycle, times, next(iter(parities), None), ordinals, tuple(weekdays))


def is_frequency(typed: str) -> bool:
    """Whether it says more than a weekday or a bare number would."""
    try:
        read_frequency(typed)
    except Held:
        return False
    return weekdays_in(words_of(typed)) is None and re.search(r"[^\d\s.]", typed) is not None


def rules_of(typed: str, weekdays: list[int], anchor: date | None) -> list[RuleJson]:
    frequency = read_frequency(typed)
    if weekdays and (not frequency.cycle_days or frequency.weekdays not in ((), tuple(weekdays))):
        raise Held("frequency", "weekdaysContradict", typed)
    if not frequency.cycle_days:
        return []
    weekdays = weekdays or list(frequency.weekdays)
    if frequency.cycle_days == 1:
        if (frequency.times or 1) > 1:
            raise Held("frequency", "unknownFrequency", typed)
        return [{"every": "week", "weekdays": weekdays or [1, 2, 3, 4, 5, 6, 7]}]
    if not weekdays and anchor and frequency.cycle_days != MONTH:
        weekdays = [anchor.isoweekday()]
    if not weekdays:
        raise Held("frequency", "noWeekdays", typed)

    rules = [rule | {"weekdays": weekdays} for rule in _cycles(typed, frequency, anchor)]
    if frequency.times is not None and frequency.times != len(weekdays) * len(rules):
        raise Held("frequency", "weekdaysContradict", typed)
    if (
        anchor
        and frequency.cycle_days != 7
        and not any(Rule.from_json(rule).gives(anchor) for rule in rules)
    ):
        raise Held("frequency", "anchorContradicts", typed)
    return rules


def _cycles(typed: str, frequency: Frequency, anchor: date | None) -> list[RuleJson]:
    if frequency.cycle_days == 7:
        return [{"every": "week"}]
    if frequency.parity:
        return [{"every": frequency.parity}]
    if frequency.cycle_days == MONTH:
        if not frequency.ordinals:
            raise Held("frequency", "needsOrdinal", typed)
        return [{"every": "month", "ordinal": ordinal} for ordinal in frequency.ordinals]
    if anchor is None:
        raise Held(
            "frequency", "needsParity" if frequency.cycle_days == 14 else "needsAnchor", typed
        )
    return [
        {"every": "nWeeks", "interval": frequency.cycle_days // 7, "anchor": anchor.isoformat()}
    ]
