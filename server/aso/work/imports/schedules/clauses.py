"""Which phrases of a cell belong together. A clause is what becomes one rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from aso.work.imports.schedules.phrases import (
    FORTNIGHT,
    MONTH,
    WEEK,
    YEAR,
    Anchor,
    Dates,
    Joint,
    MonthDays,
    Nth,
    Number,
    Other,
    Parity,
    Phrase,
    Rate,
    Season,
    Weekdays,
)
from aso.work.imports.schedules.wording import Cell, Unclear

_BREAK = Joint("break")
_STRENGTH = {"break": 5, ";": 4, "+": 4, ",": 3, "and": 2, ")": 1, ":": 0}
_MOST_VARIANTS = 4
_MOST_PHRASES = 60
PLAIN_CYCLES = {7, 14, 21, 28, 30, 31, 35, 42, 56}
_BY_YEAR = {
    12: (1, MONTH),
    13: (1, 28),
    24: (2, MONTH),
    26: (1, FORTNIGHT),
    53: (1, WEEK),
    78: (3, FORTNIGHT),
    365: (1, 1),
} | {52 * times: (times, WEEK) for times in range(1, 8)}


@dataclass(frozen=True)
class Clause:
    rate: Rate | None = None
    parity: Parity | None = None
    nth: Nth | None = None
    month_days: MonthDays | None = None
    weekdays: Weekdays | None = None
    season: Season | None = None
    dates: Dates | None = None
    anchor: Anchor | None = None
    other: Other | None = None
    # A whole rule with its season after it, as ASO exports them. It replaces no other.
    is_addition: bool = False

    @property
    def names_days(self) -> bool:
        is_daily = self.rate is not None and self.rate.cycle == 1
        return bool(self.weekdays or self.month_days or self.dates or is_daily)

    @property
    def names_weeks(self) -> bool:
        return bool(self.rate or self.parity or self.nth or self.dates or self.other)


@dataclass(frozen=True)
class Grouping:
    clauses: tuple[Clause, ...]
    # The rate of them all together: "3x14" of "pondělí, lichý čtvrtek".
    total: Rate | None = None


_SLOTS: dict[type, str] = {
    Rate: "rate",
    Parity: "parity",
    Nth: "nth",
    MonthDays: "month_days",
    Weekdays: "weekdays",
    Season: "season",
    Dates: "dates",
    Anchor: "anchor",
    Other: "other",
}


def groupings_of(phrases: Sequence[Phrase], cell: Cell) -> Iterator[Grouping]:
    """Each way to read them."""
    if sum(not isinstance(phrase, Joint | Dates) for phrase in phrases) > _MOST_PHRASES:
        return
    for variant in _variants(_with_units(phrases, cell)):
        clauses = _split(_with_lists_joined(variant))
        yield from _with_or_without_total(clauses)


def joined(clause: Clause, other: Clause) -> Clause:
    """Of two cells that speak of the same rule."""
    for slot in _SLOTS.values():
        phrase = getattr(other, slot)
        if phrase is not None:
            extended = _extended(clause, phrase, may_repeat=True)
            if extended is None:
                raise Unclear("weekdaysContradict" if slot == "weekdays" else "scheduleContradicts")
            clause = extended
    return clause


def _with_units(phrases: Sequence[Phrase], cell: Cell) -> list[Phrase]:
    """Says what plain numbers count, and turns counts a year into cycles."""
    has_cycle = any(isinstance(each, Rate) and each.cycle == MONTH for each in phrases)
    has_dates = any(isinstance(each, Dates) for each in phrases)
    counts_weeks = has_cycle or cell.field in ("week", "weekdays")
    found: list[Phrase] = []
    for phrase in phrases:
        if isinstance(phrase, Number):
            nth = Nth((phrase.value,), is_plain=True)
            phrase = nth if counts_weeks else _rate_of_number(phrase.value, cell)
        if isinstance(phrase, Rate) and found and _is_completed_by(found[-1], phrase):
            phrase = phrase.joined(found.pop())  # type: ignore[arg-type]
        found.append(phrase)
    if has_dates:
        return found
    return [_in_cycles(each, cell) if isinstance(each, Rate) else each for each in found]


def _is_completed_by(count: Phrase, cycle: Rate) -> bool:
    return isinstance(count, Rate) and count.cycle is None and cycle.times is None


def _rate_of_number(number: int, cell: Cell) -> Rate:
    if cell.unit and number:
        days, counts_pickups = cell.unit
        if counts_pickups:
            return Rate(number, days)
        return Rate(cycle=MONTH if number * days == 31 else number * days)
    if number in PLAIN_CYCLES:
        return Rate(cycle=MONTH if number == 31 else number)
    if number in _BY_YEAR:
        return Rate(number, YEAR)
    raise Unclear("unknownFrequency")


def _in_cycles(rate: Rate, cell: Cell) -> Rate:
    if rate.cycle is None and cell.unit and cell.unit.counts_pickups:
        rate = Rate(rate.times, cell.unit.days)
    is_yearly = rate.cycle == YEAR or (rate.cycle is None and (rate.times or 0) >= 12)
    if not is_yearly:
        return rate
    if rate.times in _BY_YEAR:
        times, cycle = _BY_YEAR[rate.times]
        return Rate(times, cycle, is_yearly=True)
    # More than fortnightly and less than weekly is one of them in each season.
    raise Unclear("needsSeasons" if 26 < (rate.times or 0) < 52 else "unknownFrequency")


def _variants(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    """In "Po, Čt lichý" and "lichý Čt, Po", Monday may be odd too, or weekly."""
    yield phrases
    breaks = [index for index in range(len(phrases)) if _may_end_parity(phrases, index)]
    for index in breaks[:_MOST_VARIANTS]:
        yield [*phrases[:index], _BREAK, *phrases[index + 1 :]]
    # In "Po lichý Čt", either may be the odd one.
    starts = [index for index in range(len(phrases)) if _may_start_clause(phrases, index)]
    if starts:
        yield [
            each
            for index, phrase in enumerate(phrases)
            for each in ([_BREAK, phrase] if index in starts else [phrase])
        ]


def _may_start_clause(phrases: Sequence[Phrase], index: int) -> bool:
    if isinstance(phrases[index], Season) and 0 < index < len(phrases) - 1:
        # In "týdně v létě 1x14 sudý", either may be the summer's.
        is_alone = sum(isinstance(phrase, Season) for phrase in phrases) == 1
        sides = (phrases[index - 1], phrases[index + 1])
        return is_alone and all(isinstance(phrase, Rate | Parity) for phrase in sides)
    if not isinstance(phrases[index], Parity | Nth | Rate):
        return False
    before = [phrase for phrase in phrases[max(0, index - 2) : index] if phrase != Joint(":")]
    around = [*before[-1:], *phrases[index + 1 : index + 2]]
    return sum(isinstance(phrase, Weekdays) for phrase in around) == 2


def _may_end_parity(phrases: Sequence[Phrase], index: int) -> bool:
    def at(offset: int) -> Phrase | None:
        return phrases[index + offset] if 0 <= index + offset < len(phrases) else None

    joint = at(0)
    if not isinstance(joint, Joint) or joint.sign not in (",", "+", ";"):
        return False
    if not isinstance(at(-1), Weekdays) or not isinstance(at(1), Weekdays):
        return False
    for side in (-1, 1):
        parity = at(2 * side)
        is_between_days = isinstance(at(3 * side), Weekdays)
        if isinstance(parity, Parity) and not parity.names_week and not is_between_days:
            return True
    return False


def _with_lists_joined(phrases: Sequence[Phrase]) -> list[Phrase]:
    """ "Po, Čt" becomes one phrase, and so does "1. a 3."."""
    found: list[Phrase] = []
    has_seasons = any(isinstance(phrase, Season) for phrase in phrases)
    for index, phrase in enumerate(phrases):
        start = len(found)
        while start and isinstance(found[start - 1], Joint):
            start -= 1
        signs = {joint.sign for joint in found[start:] if isinstance(joint, Joint)}
        if isinstance(phrase, Joint):
            # Of several signs in a row the strongest counts.
            found[start:] = [Joint(max({*signs, phrase.sign}, key=_STRENGTH.__getitem__))]
            continue
        around = [*found[max(0, start - 2) : start][:-1], *phrases[index + 1 : index + 2]]
        is_between_days = sum(isinstance(each, Weekdays) for each in around) == 2
        # An export's season is of the dates since the last semicolon.
        is_first = not start or (has_seasons and isinstance(phrase, Dates) and signs & {";", "+"})
        both = None if is_first else _listed(found[start - 1], phrase, signs, is_between_days)
        if both:
            found[start - 1 :] = [both]
        else:
            found.append(phrase)
    return found


def _listed(first: Phrase, second: Phrase, signs: set[str], is_between_days: bool) -> Phrase | None:
    ends_rule = bool(signs & {";", "+"})
    match first, second:
        case _ if "break" in signs:
            return None
        case Weekdays(), Weekdays() if first.excepted:
            return replace(first, excepted=first.excepted | second.days | second.excepted)
        case Weekdays(), Weekdays():
            return Weekdays(first.days | second.days, second.excepted, first.is_every)
        case Dates(), Dates():
            return Dates(first.days + second.days)
        case Nth(is_every=False, names_week=False), Dates() if signs and not ends_rule:
            # "6., 13. a 20. 1. 2027"
            earlier = tuple(second.days[0]._replace(day=day) for day in first.numbers)
            is_in_order = all(0 < day.day < second.days[0].day for day in earlier)
            return Dates(earlier + second.days) if is_in_order else None
        case _ if is_between_days:
            return None
        case Parity(), Parity() if first.every != second.every and signs & {"and", "+"}:
            return Rate(cycle=WEEK)
        case Nth(), Nth() if not ends_rule:
            return replace(second, numbers=first.numbers + second.numbers, is_every=False)
        case Nth(names_week=False), MonthDays() if not ends_rule:
            return MonthDays(first.numbers + second.days)
        case MonthDays(), Nth(names_week=False) if not ends_rule:
            return MonthDays(first.days + second.numbers)
        case MonthDays(), MonthDays():
            return MonthDays(first.days + second.days)
        case Season(bounds=None), Season(name=None) if not signs - {":"}:
            return Season(first.name, second.bounds)
    return None


def _split(phrases: Sequence[Phrase]) -> list[Clause]:
    clauses = []
    whole_rules = _whole_rules(phrases)
    for rest in whole_rules:
        last = [phrase for phrase in rest if not isinstance(phrase, Joint)][-1:]
        ends_in_bounds = any(isinstance(each, Season) and not each.name for each in last)
        while rest:
            length = _length_of_clause(rest)
            clause = _clause_of(rest[:length])
            clauses.append(replace(clause, is_addition=ends_in_bounds and len(whole_rules) > 1))
            rest = rest[length:]
    return [clause for clause in clauses if clause != Clause()]


def _whole_rules(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """A semicolon or a plus parts two rules if there are days on both its sides."""
    parts: list[list[Phrase]] = [[]]
    for phrase in phrases:
        if isinstance(phrase, Joint) and _STRENGTH[phrase.sign] >= _STRENGTH[";"]:
            parts.append([])
        parts[-1].append(phrase)
    rules = [parts[0]]
    for part in parts[1:]:
        if _names_days(part) and _names_days(rules[-1]):
            rules.append(part)
        else:
            rules[-1] += part
    return rules


def _names_days(phrases: Sequence[Phrase]) -> bool:
    return any(
        isinstance(each, Weekdays | MonthDays | Dates) or each == Rate(cycle=1) for each in phrases
    )


def _length_of_clause(phrases: Sequence[Phrase]) -> int:
    """It ends before something is said again, at the strongest sign since it was first said."""
    clause = Clause()
    first_said: dict[type, int] = {}
    for index, phrase in enumerate(phrases):
        if isinstance(phrase, Joint):
            continue
        extended = _extended(clause, phrase)
        if extended is None:
            joints = [
                (_STRENGTH[joint.sign], position)
                for position, joint in enumerate(phrases[:index])
                if isinstance(joint, Joint) and position > first_said[type(phrase)]
            ]
            strength, position = max(joints, default=(0, index))
            return position if strength else index
        clause = extended
        first_said.setdefault(type(phrase), index)
    return len(phrases)


def _clause_of(phrases: Sequence[Phrase]) -> Clause:
    clause = Clause()
    for phrase in phrases:
        if not isinstance(phrase, Joint):
            clause = _extended(clause, phrase) or clause
    return clause


def _extended(clause: Clause, phrase: Phrase, may_repeat: bool = False) -> Clause | None:
    """None if the clause says otherwise."""
    slot = _SLOTS[type(phrase)]
    said = getattr(clause, slot)
    match said, phrase:
        case None, _:
            return replace(clause, **{slot: phrase})  # type: ignore[arg-type]
        case Rate(), Rate() if said.agrees_with(phrase):
            return replace(clause, rate=said.joined(phrase))
        case _ if not may_repeat:
            return None
        case Weekdays(days=days, excepted=excepted), Weekdays() if not days:
            return replace(clause, weekdays=replace(phrase, excepted=excepted | phrase.excepted))
        case Weekdays(), Weekdays() if said.days - said.excepted == phrase.days - phrase.excepted:
            return clause
        case Parity(), Parity() if said.every == phrase.every:
            return clause
        case Nth(), Nth() if said.numbers == phrase.numbers:
            return clause
        case Season(bounds=None), Season(name=None) if said.name in ("summer", "winter"):
            return replace(clause, season=Season(said.name, phrase.bounds))
        case Season(name=None), Season(bounds=None) if phrase.name in ("summer", "winter"):
            return replace(clause, season=Season(phrase.name, said.bounds))
    return clause if said == phrase else None


def _with_or_without_total(clauses: list[Clause]) -> Iterator[Grouping]:
    """A rate at the start may be the first clause's, or of all those that have none."""
    others = clauses[1:]
    is_only_rate = bool(others) and clauses[0].rate and not any(each.rate for each in others)
    if not is_only_rate or any(each.season or each.dates for each in clauses):
        yield Grouping(tuple(clauses))
        return
    yield Grouping((replace(clauses[0], rate=None), *others), total=clauses[0].rate)
    if all(each.names_weeks for each in others):
        yield Grouping(tuple(clauses))
