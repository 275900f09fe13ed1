"""The fields of an import, and which of them a header may mean.

`headers.json` has each field's names in six languages. A header is compared with them word by
word, whatever their order, endings and abbreviations. A name that starts with "?" is vague.
"""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from importlib.resources import files

from aso.foundation.core.text import fold
from aso.work.imports.fee_cells import HALF_YEARLY, MONTHLY, QUARTERLY, YEARLY

_HEADERS: dict[str, list[str]] = json.loads(
    (files("aso.work.imports") / "headers.json").read_bytes()
)
FIELDS = tuple(_HEADERS)
# Between the levels of a header of two rows, or of a nested property.
LEVELS = " / "
BILLING_FIELDS = {
    "street": "billingStreet",
    "city": "billingCity",
    "postalCode": "billingPostalCode",
}


class Sureness(IntEnum):
    # It names the field among unknown words, as "Adresa správce" does.
    PARTLY = 1
    # It is one of the field's names, and of other things too, as "Číslo" and "Do" are.
    VAGUELY = 2
    # It names the field as a customer's, which may not be the place's.
    OF_CUSTOMER = 3
    CLEARLY = 4


@dataclass(frozen=True)
class Meaning:
    field: str
    sureness: Sureness


@dataclass(frozen=True)
class _Name:
    field: str
    stems: frozenset[str]
    is_vague: bool


_ENDING = re.compile(r"(?<=\w{3})(ych|ich|eho|iho|ou|ov|en|es|ia|ie|[aeiouys])$")
# The first halves of German compounds.
_COMPOUND = re.compile(
    r"\b(abfuhr|abhol|leerungs|entsorgungs|behalter|tonnen|kunden|rechnungs|liefer|standort|abfall)"
    r"(?=\w{3})"
)


def _words_of(text: str) -> list[str]:
    """An abbreviation keeps its dot."""
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text))
    return re.findall(r"[a-z]+\.?|\d+", _COMPOUND.sub(r"\1 ", spaced))


def _stem(word: str) -> str:
    return _ENDING.sub("", word.rstrip("."))


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, _words_of(text)))


_JOINING = _stems(
    "a v ve za na pro pre k s z of the per for and in und der des fur im de du la le d l par et "
    "da dos e por"
)
# Words that add nothing to a name: "Četnost vývozu nádoby" is "Četnost".
_IDLE = _JOINING | _stems(
    "svoz svozový vývoz vývozní odvoz odvozní zvoz zvozový zber výsyp obsluha collection pickup "
    "emptying abfuhr abhol abholung leerung leerungs entsorgungs liefer collecte ramassage levée "
    "passage recolha odběrné sběrné název názov jméno meno name nom nome do celá úplná full "
    "bez dph net netto ht excl vat kč czk eur ks"
)
_KINDS = _stems("typ druh type art tipo")
_DATES = _stems("datum date data smlouva zmluva contract vertrag contrat contrato platnost")
_CONTACTS = _stems("kontaktní kontakt contact")
_THINGS = _stems(
    "nádoba nádob popelnice kontejner kontajner odpad služba bin container waste service behalter "
    "tonnen abfall bac déchet contentor resíduo"
)
_SITES = _stems("místo miesto stanoviště provozovna prevádzka site place standort lieu local")
_OWNERS = _stems(
    "zákazník odběratel klient plátce firma původce objednatel "
    "customer client company kunde cliente"
)
_BILLING = _stems(
    "fakturační fakturačná fakturace fakturácia sídlo korespondenční korešpondenčná trvalé "
    "bydliště bydlisko billing invoice rechnung rechnungs facturation siège faturação sede"
)
_ADDRESSES = _stems("adresa address adresse anschrift morada")
_OF_ADDRESS = {*BILLING_FIELDS, "cityPart", "houseNumber", "orientationNumber"}
_OF_CUSTOMER = {"ico", "dic", "email", "phone"}
_OF_SITE = {"accessNote", "lat", "lon", "gps", "x", "y"}
# What else may stand beside the names of some fields.
_BESIDE = {
    **dict.fromkeys(_OF_ADDRESS, _SITES | _OWNERS | _BILLING | _ADDRESSES),
    **dict.fromkeys(_OF_CUSTOMER, _OWNERS | _BILLING | _CONTACTS),
    **dict.fromkeys(_OF_SITE, _SITES | _stems("souřadnice súradnice coordinates gps wgs 84")),
    **dict.fromkeys(("validFrom", "validTo", "anchor"), _DATES),
    **dict.fromkeys(("service", "wasteCode", "week"), _KINDS),
    **dict.fromkeys(("customer", "firstName", "surname"), _OWNERS),
    "place": _SITES,
    "price": _stems("je"),
    "frequency": _KINDS | _stems("počet number anzahl nombre"),
    "containerLitres": _KINDS | _stems("litr litrech litroch litres liter litros m 3"),
}

_WITH_VAT = re.compile(r"\b(s|vc\w*\.?|vratane) ?dph|incl|inkl|brutto|ttc|com iva")
_INHABITANT = re.compile(r"\b(obyv\w*|obcan\w*|inhabitant\w*|capita|einwohner\w*|habitant\w*)")
_TONNE = re.compile(r"\b(t|tun\w|tonu|tonne|tonelada)\b")
# A price's unit, and the field that it then is.
_PRICE_UNITS = {
    "pricePerInhabitant": _INHABITANT,
    "pricePerTonne": _TONNE,
    "quarterlyFee": QUARTERLY,
    "yearlyFee": YEARLY,
    "monthlyFee": MONTHLY,
}
_UNKEPT_UNITS = re.compile(r"\b(m3|kg|km)\b")
# A fee is for the whole plan, "rok 2027" is no unit, and a German "Tonne" is also a bin.
_DOUBTFUL_FEE = re.compile(
    r"\b(ks|kus|nadob|popelnic|bin\b|behalter|bac\b|contentor)|\brok\w* \d{4}"
)
_DOUBTFUL_TONNE = re.compile(r"preis.*tonne|tonnenpreis")
_OTHER_UNITS = re.compile(r"\b(ro[kc]\w*|year\w*|annu\w*|jahr\w*|ano?|m3|t|tun\w|tonne|kg|km)\b")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_SEASON_IN_BRACKETS = re.compile(
    r"(?i)\((l[eé]t\w+|zim\w+|s[ou]mmer|winter|été|hiver|verão|inverno)\)"
)
_SOME_WEEKS = re.compile(
    r"(sud|lich|parn|neparn)[yae](ch|m)?|even|odd|(un)?geraden?|(im)?(paire?s?|pares)"
    r"|let[oe]|letn[iy]|zim[ae]|zimn[iy]|s[ou]mmer|winter|ete|hiver|verao|inverno"
)

_WEEKDAY_NAMES = (
    "pondeli utery streda ctvrtek patek sobota nedele",
    "pondelok utorok streda stvrtok piatok sobota nedela",
    "monday tuesday wednesday thursday friday saturday sunday",
    "montag dienstag mittwoch donnerstag freitag samstag sonntag",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "segunda terca quarta quinta sexta sabado domingo",
    "2a 3a 4a 5a 6a sabado domingo",
)
# For each language, its weekdays by every start of their names.
WEEKDAYS = [
    {
        name[:length]: day
        for day, name in enumerate(names.split(), 1)
        for length in range(2, len(name) + 1)
    }
    for names in _WEEKDAY_NAMES
]


def header_key(header: object) -> str:
    """A header without case, accents, punctuation, or a unit in brackets."""
    return re.sub(r"[\W_]", "", _BRACKETS.sub("", fold(str(header)[:200])))


def _all_names() -> tuple[dict[str, dict[str, _Name]], list[_Name]]:
    """By their keys and fields, and those that may be matched word by word."""
    by_key: dict[str, dict[str, _Name]] = {}
    by_words = []
    for field, texts in _HEADERS.items():
        for text in (field, *texts):
            name = _Name(field, _stems(text) - _JOINING, is_vague=text.startswith("?"))
            by_key.setdefault(header_key(text), {}).setdefault(field, name)
            # In another order, "č. p." is a serial number.
            if name.stems and not name.is_vague and min(map(len, name.stems)) > 1:
                by_words.append(name)
    return by_key, by_words


_NAMES_BY_KEY, _NAMES = _all_names()
_KNOWN = frozenset().union(_IDLE, _THINGS, *_BESIDE.values(), *(name.stems for name in _NAMES))


@lru_cache(maxsize=4096)
def meanings_of(header: str) -> tuple[Meaning, ...]:
    # Other brackets hold a unit or a remark.
    header = _SEASON_IN_BRACKETS.sub(r" \1", header[:200])
    meanings = _named_by(header.replace(LEVELS, " "))
    if LEVELS in header and not any(each.sureness > Sureness.PARTLY for each in meanings):
        meanings = _named_by_level(header) or meanings
    return tuple(each for meaning in meanings for each in _qualified(meaning, header))


def is_header(text: str) -> bool:
    return any(meaning.sureness > Sureness.PARTLY for meaning in meanings_of(text))


def is_group_header(text: str) -> bool:
    """Whether it could stand above several headers, as "Fakturační údaje" does."""
    return not _stems(text).isdisjoint(_KNOWN - _JOINING) and not re.search(r"\d{4}", text)


def count_headers(row: Iterable[object], named: Collection[str] = ()) -> int:
    """The cells that are known headers. One that a mapping names counts thrice."""
    wanted = set(map(fold, named))
    texts = {cell for cell in row if isinstance(cell, str) and cell}
    return sum(3 if fold(text) in wanted else is_header(text) for text in texts)


def weekday_columns(header: Sequence[str]) -> dict[int, str]:
    """The columns of Monday to Friday at least, in one language, or else none."""
    for days_by_name in WEEKDAYS:
        columns: dict[int, str] = {}
        for name in header:
            words = fold(name.split(LEVELS)[-1]).replace("-feira", "")
            for word in re.findall(r"[a-z0-9]+", words)[-1:]:
                # "Do" may also end the validity, further right.
                if word in days_by_name:
                    columns.setdefault(days_by_name[word], name)
        if columns.keys() >= {1, 2, 3, 4, 5}:
            return columns
    return {}


def weeks_named_by(header: str) -> str:
    """Its word for a parity or a season, if it has just one: "Den (sudý/lichý)" has none."""
    words = [word for word in re.findall(r"\w+", header) if _SOME_WEEKS.fullmatch(fold(word))]
    return words[0].lower() if len(words) == 1 else ""


def _named_by(header: str) -> list[Meaning]:
    exact = _NAMES_BY_KEY.get(header_key(header))
    if exact:
        return [
            Meaning(name.field, Sureness.VAGUELY if name.is_vague else Sureness.CLEARLY)
            for name in exact.values()
        ]
    words = _words_of(_BRACKETS.sub(" ", header))
    # Alone, three letters start too many words: "Poř." is no "portable".
    if len(words) > 8 or re.fullmatch(r"\w{3}\.", " ".join(words)):
        return []
    # Each word, as the stems that it may stand for. "Den 2" is a day too.
    if words[1:] and words[-1] in set("1234567"):
        words.pop()
    readings = [_stems_for(word) for word in words]
    present = frozenset().union(*readings)
    found = [name for name in _NAMES if name.stems <= present]
    whole = [name for name in found if _explains_all(name, readings)]
    if not whole:
        return [Meaning(field, Sureness.PARTLY) for field in _fields_of_longest(found)]
    fields = _fields_of_longest(whole)
    return [Meaning(field, Sureness.CLEARLY) for field in fields]


def _named_by_level(header: str) -> list[Meaning]:
    """The lowest level that says something: "data / ulice", or "Objem / l"."""
    levels = header.split(LEVELS)
    if is_header(levels[-1]):
        return _named_by(levels[-1])
    is_unit = len(header_key(levels[-1])) <= 3
    return _named_by(levels[-2]) if is_unit else []


def _stems_for(word: str) -> frozenset[str]:
    start = word.rstrip(".")
    if word == "c.":
        return _stems("číslo")
    if word.endswith(".") and len(start) >= 3:
        return frozenset({_stem(word), *(stem for stem in _KNOWN if stem.startswith(start))})
    return frozenset({_stem(word)})


def _explains_all(name: _Name, readings: list[frozenset[str]]) -> bool:
    allowed = name.stems | _IDLE | _THINGS | _BESIDE.get(name.field, frozenset())
    return all(reading & allowed for reading in readings)


def _fields_of_longest(names: list[_Name]) -> list[str]:
    """The field of "Kód odpadu" is not the waste, and that of "Počet nádob" is not the bin."""

    def weight(name: _Name) -> tuple[int, int]:
        return len(name.stems - _THINGS - _ADDRESSES), len(name.stems)

    best = max(map(weight, names), default=None)
    return list({name.field: None for name in names if weight(name) == best})


def _qualified(meaning: Meaning, header: str) -> list[Meaning]:
    """What is left of a meaning, given the header's unit and whose it is."""
    text = fold(header)
    if meaning.field == "price" or meaning.field in _PRICE_UNITS:
        return _price_by_its_unit(meaning, text)
    if meaning.field == "quantity" and (_OTHER_UNITS.search(text) or _counts_pickups(text)):
        return [Meaning("frequency", Sureness.PARTLY)]
    if meaning.field in _OF_ADDRESS:
        return _of_whose_address(meaning, header)
    return [meaning]


def _price_by_its_unit(meaning: Meaning, text: str) -> list[Meaning]:
    if _WITH_VAT.search(text) or _UNKEPT_UNITS.search(text) or HALF_YEARLY.search(text):
        return []
    fields = [field for field, unit in _PRICE_UNITS.items() if unit.search(text)]
    if not fields:
        return [meaning]
    if len(fields) > 1 and fields != ["pricePerInhabitant", "yearlyFee"]:
        return []
    field = fields[0]
    doubt = _DOUBTFUL_TONNE if field == "pricePerTonne" else _DOUBTFUL_FEE
    if field != "monthlyFee" and doubt.search(text):
        return [Meaning(field, Sureness.PARTLY)]
    for each in fields:
        text = _PRICE_UNITS[each].sub("", text)
    is_plain_price = is_header(text.replace(LEVELS, " "))
    return [Meaning(field, Sureness.CLEARLY if is_plain_price else meaning.sureness)]


def _counts_pickups(text: str) -> bool:
    return bool(re.search(r"voz[uo]|vysyp|pickups|collections|leerungen|collectes|recolhas", text))


def _of_whose_address(meaning: Meaning, header: str) -> list[Meaning]:
    stems = frozenset().union(*map(_stems_for, _words_of(header)))
    billing = BILLING_FIELDS.get(meaning.field)
    as_billing = [Meaning(billing, meaning.sureness)] if billing else []
    if stems & _BILLING:
        return as_billing
    if stems & _OWNERS and meaning.sureness == Sureness.CLEARLY:
        # With no other address in the file, the bins are at the customer's.
        fields = filter(None, (meaning.field, billing))
        return [Meaning(field, Sureness.OF_CUSTOMER) for field in fields]
    return [meaning]
