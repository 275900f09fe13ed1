from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from aso.foundation.core.phrases import LOCALES, Language
from aso.work.imports.schedules.wording import Unclear
from aso.work.plans.notation import in_czech
from aso.work.plans.recurrence import Rule
from aso.work.plans.rule_schemas import RuleSchema
from aso.work.plans.sentences import sentence_of
from tests.support.schedule_writers import OFFICES, RULES, SEASONS, written_rules
from tests.support.schedules import rules_of

QUICKLY = settings(max_examples=100, deadline=None)
DAYS = [date(2026, 1, 1) + timedelta(days) for days in range(5 * 366)]
SEASONAL = st.builds(lambda rule, season: rule | {"season": season}, RULES, SEASONS)
# Each is of one language, or of none.
FOREIGN_WORDS = {
    "cs": ["týdně", "pátek", "lichý", "měsíčně"],
    "sk": ["týždenne", "piatok", "nepárny"],
    "en": ["weekly", "Friday", "odd", "every"],
    "de": ["wöchentlich", "Freitag", "ungerade", "alle"],
    "fr": ["hebdomadaire", "vendredi", "impaire", "chaque"],
    "pt": ["semanal", "sexta", "ímpares"],
    None: ["nebo", "asi", "zrušeno", "maybe", "nicht", "?", "piątek"],
}


def dates_of(rules):
    parsed = [Rule.from_json(rule) for rule in rules]
    return [day for day in DAYS if any(rule.gives(day) for rule in parsed)]


@pytest.mark.parametrize("language", OFFICES)
@QUICKLY
@given(data=st.data())
def test_rules_as_offices_write_them_are_read_back(language, data):
    office = OFFICES[language]
    rules, cells = data.draw(written_rules(office))
    assert rules_of(**cells, header=office.header.split()) == rules


@pytest.mark.parametrize("locale", [None, *LOCALES])
@QUICKLY
@given(rules=st.lists(RULES | SEASONAL, max_size=3))
def test_exports_are_read_back(locale, rules):
    parsed = tuple(map(Rule.from_json, rules))
    text = sentence_of(parsed, Language(locale)) if locale else in_czech(parsed)
    # A lone 03/04/2027 in an English file is held, unless another row shows the order.
    assume(locale != "en" or len(text) > 10)
    read = rules_of(" ".join(text.split()), header=OFFICES[locale or "cs"].header.split())
    assert read == rules or dates_of(read) == dates_of(rules), text


@QUICKLY
@given(data=st.data(), language=st.sampled_from(list(OFFICES)))
def test_a_foreign_word_is_never_passed_over(data, language):
    office = OFFICES[language]
    _, cells = data.draw(written_rules(office))
    # Czech and Slovak share much, and digits belong to all.
    related = {"cs", "sk"} if language in ("cs", "sk") else {language}
    has_own_word = any(sum(map(str.isalpha, word)) > 4 for word in " ".join(cells.values()).split())
    others = [each for each in FOREIGN_WORDS if each not in related] if has_own_word else [None]
    foreign = data.draw(st.sampled_from(FOREIGN_WORDS[data.draw(st.sampled_from(others))]))
    field = data.draw(st.sampled_from(list(cells)))
    words = cells[field].split()
    words.insert(data.draw(st.integers(0, len(words))), foreign)
    with pytest.raises(Unclear):
        rules_of(**cells | {field: " ".join(words)}, header=office.header.split())


_SCRAPS = (
    "1x 2x 14 7 30 0 26 1. 3. 15. 31. 1.4. 30.11. 29.2. 6.1.2027 1/4 2027 - , ; + ( ) / a od do za "
    "každý Po St ST Pá sudý L týdně měsíčně ročně denně týden den léto zima jinak duben IV-X kromě "
    "poslední druhý výzva nic kombi celoročně"
)
SOUP = st.lists(st.sampled_from(_SCRAPS.split()), max_size=6).map(" ".join) | st.text(max_size=9)


@settings(max_examples=500, deadline=None)
@given(
    frequency=SOUP,
    weekdays=SOUP,
    other=st.sampled_from(["week", "season", "winterFrequency"]),
    text=st.just("") | SOUP,
)
def test_any_text_gives_valid_rules_or_a_reason(frequency, weekdays, other, text):
    with suppress(Unclear):
        for rule in rules_of(frequency, weekdays, **{other: text}):
            assert RuleSchema().load(rule) == rule
