"""Which phrases of a cell belong together. A clause is what becomes one rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from aso.work.imports.schedules.lists import STRENGTH, variants, with_lists_joined
from aso.work.imports.schedules.numbers import with_units
from aso.work.imports.schedules.phrases import (
    Anchor,
    Dates,
    Joint,
    MonthDays,
    Nth,
    Other,
    Parity,
    Phrase,
    Rate,
    Season,
    Weekdays,
)
from aso.work.imports.schedules.wording import Cell, Unclear

_MOST_PHRASES = 60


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
    for variant in variants(with_units(phrases, cell)):
        clauses = _split(with_lists_joined(variant))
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
        if isinstance(phrase, Joint) and STRENGTH[phrase.sign] >= STRENGTH[";"]:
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
                (STRENGTH[joint.sign], position)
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
