"""Writing rules as offices do. The words are apart from the grammar's, to check them."""

from dataclasses import dataclass
from datetime import date

from hypothesis import strategies as st


@dataclass(frozen=True)
class Office:
    header: str
    # Each way to name the seven days.
    days: tuple[str, ...]
    joints: tuple[str, ...]
    ranges: tuple[str, ...]
    weekly: tuple[str, ...]
    # With {parity}, and its word for even and for odd.
    fortnightly: tuple[tuple[str, str, str], ...]
    every_few: tuple[str, ...]
    monthly: tuple[str, ...]
    ordinals: str
    day_of_month: tuple[str, ...]
    months: str
    seasons: tuple[str, ...]
    on_call: tuple[str, ...]


OFFICES = {
    "cs": Office(
        header="Zákazník Ulice Četnost",
        days=(
            "Po Út St Čt Pá So Ne",
            "pondělí úterý středa čtvrtek pátek sobota neděle",
            "pondělky úterky středy čtvrtky pátky soboty neděle",
            "v_pondělí v_úterý ve_středu ve_čtvrtek v_pátek v_sobotu v_neděli",
        ),
        joints=(", ", " a ", "+", "/", " "),
        ranges=("{}-{}", "{} – {}", "{} až {}"),
        weekly=("{n}x týdně", "{n}x7", "každý týden", "{n} x za týden", "{n}krát týdně", "týdně"),
        fortnightly=(
            ("{n}x14 {parity}", "sudý", "lichý"),
            ("{n}x za 14 dní - {parity} týden", "sudý", "lichý"),
            ("v {parity} týdnech", "sudých", "lichých"),
            ("ob týden ({parity} týdny)", "sudé", "liché"),
            ("{n}x14 {parity}", "S", "L"),
        ),
        every_few=("{n}x{days} od {date}", "každé {weeks} týdny od {date}"),
        monthly=("{n}x30 {nth}", "měsíčně, {nth}", "každý {nth} týden v měsíci"),
        ordinals="první druhý třetí čtvrtý poslední",
        day_of_month=("{day}. den v měsíci", "měsíčně vždy {day}. dne"),
        months="leden únor březen duben květen červen červenec srpen září říjen listopad prosinec",
        seasons=("od {} do {}", "{} - {}", "{} až {}"),
        on_call=("na výzvu", "dle potřeby", "na objednávku"),
    ),
    "sk": Office(
        header="Zákazník Ulica Frekvencia",
        days=(
            "Po Ut St Št Pi So Ne",
            "pondelok utorok streda štvrtok piatok sobota nedeľa",
            "v_pondelok v_utorok v_stredu vo_štvrtok v_piatok v_sobotu v_nedeľu",
        ),
        joints=(", ", " a ", "+"),
        ranges=("{}-{}", "{} až {}"),
        weekly=("{n}x týždenne", "každý týždeň", "{n}-krát do týždňa", "{n}x7"),
        fortnightly=(
            ("{n}x za 2 týždne, {parity} týždeň", "párny", "nepárny"),
            ("v {parity} týždni", "párnom", "nepárnom"),
        ),
        every_few=("{n}x za {weeks} týždňov od {date}",),
        monthly=("{n}x mesačne, {nth}", "{nth} týždeň v mesiaci"),
        ordinals="prvý druhý tretí štvrtý posledný",
        day_of_month=("{day}. deň v mesiaci",),
        months="január február marec apríl máj jún júl august september október november december",
        seasons=("{} - {}", "{} až {}"),
        on_call=("na zavolanie", "podľa potreby"),
    ),
    "en": Office(
        header="Customer Street Frequency",
        days=(
            "Mon Tue Wed Thu Fri Sat Sun",
            "Mondays Tuesdays Wednesdays Thursdays Fridays Saturdays Sundays",
        ),
        joints=(", ", " and ", " & ", "/"),
        ranges=("{}-{}", "{} to {}", "from {} through {}"),
        weekly=("weekly", "{n} times a week", "every week", "{n}x per week"),
        fortnightly=(
            ("{parity} weeks", "even", "odd"),
            ("fortnightly, in {parity}-numbered weeks", "even", "odd"),
        ),
        every_few=("every {weeks} weeks starting {date}", "every {days} days from {date}"),
        monthly=("monthly, {nth}", "{nth} week of the month"),
        ordinals="first second third fourth last",
        day_of_month=("day {day} of each month", "monthly on day {day}"),
        months="Jan Feb March April May June July Aug Sept Oct Nov Dec",
        seasons=("{} to {}", "from {} until {}"),
        on_call=("on call", "on request"),
    ),
    "de": Office(
        header="Kunde Straße Rhythmus",
        days=(
            "Mo Di Mi Do Fr Sa So",
            "montags dienstags mittwochs donnerstags freitags samstags sonntags",
            "am_Montag am_Dienstag am_Mittwoch am_Donnerstag am_Freitag am_Samstag am_Sonntag",
        ),
        joints=(", ", " und ", "+"),
        ranges=("{}-{}", "{} bis {}"),
        weekly=("wöchentlich", "{n}x pro Woche", "{n}-mal wöchentlich", "jede Woche"),
        fortnightly=(
            ("14-tägig, {parity} KW", "gerade", "ungerade"),
            ("in {parity} Wochen", "geraden", "ungeraden"),
        ),
        every_few=("alle {weeks} Wochen ab {date}", "{weeks}-wöchentlich ab dem {date}"),
        monthly=("monatlich, {nth}", "{nth} Woche im Monat"),
        ordinals="erste zweite dritte vierte letzte",
        day_of_month=("monatlich am {day}.", "am {day}. des Monats"),
        months="Januar Februar März April Mai Juni Juli August Sep Okt Nov Dez",
        seasons=("von {} bis {}", "{}-{}"),
        on_call=("auf Abruf", "nach Bedarf"),
    ),
    "fr": Office(
        header="Client Rue Fréquence",
        days=(
            "lun. mar. mer. jeu. ven. sam. dim.",
            "le_lundi le_mardi le_mercredi le_jeudi le_vendredi le_samedi le_dimanche",
        ),
        joints=(", ", " et "),
        ranges=("{} - {}", "du {} au {}", "{} à {}"),
        weekly=("hebdomadaire", "{n} fois par semaine", "toutes les semaines"),
        fortnightly=(
            ("semaines {parity}", "paires", "impaires"),
            ("tous les 15 jours, en semaine {parity}", "paire", "impaire"),
        ),
        every_few=("toutes les {weeks} semaines à partir du {date}",),
        monthly=("{n} fois par mois, {nth}", "chaque mois : {nth}"),
        ordinals="premier deuxième troisième quatrième dernier",
        day_of_month=("le {day} du mois", "tous les mois, le {day}"),
        months="janvier février mars avril mai juin juillet août septembre octobre nov. déc.",
        seasons=("de {} à {}", "{} - {}"),
        on_call=("sur appel", "à la demande"),
    ),
    "pt": Office(
        header="Cliente Rua Frequência",
        days=(
            "seg ter qua qui sex sáb dom",
            "segunda terça quarta quinta sexta sábado domingo",
            "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
            "2ª 3ª 4ª 5ª 6ª sábado domingo",
        ),
        joints=(", ", " e "),
        ranges=("de {} a {}", "{} a {}", "{} até {}"),
        weekly=("semanal", "{n} vezes por semana", "todas as semanas"),
        fortnightly=(
            ("semanas {parity}", "pares", "ímpares"),
            ("quinzenal, nas semanas {parity}", "pares", "ímpares"),
        ),
        every_few=("a cada {weeks} semanas desde {date}",),
        monthly=("mensal, {nth}", "{n} vezes por mês: {nth}"),
        ordinals="primeiro segundo terceiro quarto último",
        day_of_month=("dia {day} de cada mês", "mensalmente no dia {day}"),
        months="janeiro fev março abril maio junho julho agosto set outubro nov dezembro",
        seasons=("de {} a {}", "{} - {}"),
        on_call=("a pedido", "por chamada"),
    ),
}

_DATES = st.dates(date(2026, 1, 1), date(2030, 12, 31))
_DAYS_OF_YEAR = st.dates(date(2000, 1, 1), date(2000, 12, 31)).map("{:%m-%d}".format)
_WEEKDAYS = st.sets(st.integers(1, 7), min_size=1).map(sorted)
_LAST_DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def _rule(every, **fields):
    return st.fixed_dictionaries({"every": every, **fields})


RULES = st.one_of(
    _rule(st.sampled_from(["week", "evenWeek", "oddWeek"]), weekdays=_WEEKDAYS),
    _rule(
        st.just("nWeeks"), weekdays=_WEEKDAYS, interval=st.integers(2, 9), anchor=_DATES.map(str)
    ),
    _rule(st.just("month"), weekdays=_WEEKDAYS, ordinal=st.sampled_from([1, 2, 3, 4, -1])),
    _rule(st.just("month"), dayOfMonth=st.integers(1, 31)),
    _rule(st.just("dates"), dates=st.sets(_DATES.map(str), min_size=1, max_size=6).map(sorted)),
)
SEASONS = st.fixed_dictionaries({"from": _DAYS_OF_YEAR, "to": _DAYS_OF_YEAR})


@st.composite
def written_rules(draw, office):
    """Rules, and the cells in which this office might write them."""

    def pick(options):
        return draw(st.sampled_from(options))

    if draw(st.integers(0, 20)) == 20:
        return [], {"frequency": pick(office.on_call)}
    rule = draw(RULES)
    cells = {"frequency": _frequency(rule, office, pick)}
    if "weekdays" in rule:
        cells["weekdays"] = _weekdays(rule["weekdays"], office, pick)
    if "dates" not in rule and pick([False, True]):
        rule["season"], cells["season"] = _season(draw, office, pick)
    if pick([False, True]):
        parts = list(cells.values())
        cells = {"frequency": pick([", ", " : ", "; "]).join(pick([parts, parts[::-1]]))}
    typed = pick([str, str.lower, str.upper])
    return [rule], {field: typed(text) for field, text in cells.items()}


def _frequency(rule, office, pick):
    count = len(rule.get("weekdays", []))
    if "dates" in rule:
        return pick([", ", "; "]).join(_date(day, pick) for day in rule["dates"])
    if "dayOfMonth" in rule:
        return pick(office.day_of_month).format(day=rule["dayOfMonth"])
    if "ordinal" in rule:
        nth = office.ordinals.split()[rule["ordinal"] - (rule["ordinal"] > 0)]
        return pick(office.monthly).format(n=count, nth=nth)
    if "interval" in rule:
        weeks, anchor = rule["interval"], _date(rule["anchor"], pick)
        return pick(office.every_few).format(n=count, weeks=weeks, days=7 * weeks, date=anchor)
    if rule["every"] == "week":
        return pick(office.weekly).format(n=count)
    pattern, even, odd = pick(office.fortnightly)
    return pattern.format(n=count, parity=even if rule["every"] == "evenWeek" else odd)


def _weekdays(days, office, pick):
    names = pick(office.days).split()
    typed = [names[day - 1] for day in days]
    is_run = len(days) > 2 and days[-1] - days[0] == len(days) - 1
    if is_run and "_" not in typed[0] and pick([False, True]):
        return pick(office.ranges).format(typed[0], typed[-1])
    joints = [*office.joints, " - "] if len(days) > 2 else office.joints
    return pick(joints).join(typed).replace("_", " ")


def _season(draw, office, pick):
    if pick([False, True]):
        first, last = pick(range(1, 13)), pick(range(1, 13))
        season = {"from": f"{first:02}-01", "to": f"{last:02}-{_LAST_DAYS[last - 1]}"}
        bounds = [office.months.split()[month - 1] for month in (first, last)]
    else:
        season = draw(SEASONS)
        bounds = [f"{int(day[3:])}.{int(day[:2])}." for day in (season["from"], season["to"])]
    return season, pick(office.seasons).format(*bounds)


def _date(text, pick):
    day = date.fromisoformat(text)
    return pick([text, f"{day.day}. {day.month}. {day.year}", f"{day:%d.%m.%Y}", f"{day:%d.%m.%y}"])
