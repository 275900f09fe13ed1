"""Every address of real RÚIAN files in many wordings, and the speed with a country's register."""

import io
import random
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from csv import DictReader
from itertools import islice
from statistics import median
from typing import Any

from sqlalchemy import Connection, event

from aso.foundation.core.database import db
from aso.records.places.addresses import suggestions
from aso.records.places.matching import Locator
from aso.records.places.register import load_register
from benchmarks.company import each_database, new_office
from benchmarks.measure import chosen_parts, outside_data, timed
from tests.support.address_sweep import OUTCOMES, WORDINGS, Judge, Row, rows_of
from tests.support.register import HEADER

STEP = 60
TOWNS = 6250
CITY_ADDRESSES = 130_000


def zipped(files: Iterator[str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, text in enumerate(files):
            archive.writestr(f"{number}.csv", text.encode("cp1250"))
    return content.getvalue()


def sweep(label: str, files: list[str]) -> None:
    load_register(zipped(iter(files)), lambda _: None)
    rows = [row for text in files for row in rows_of(text)]
    located = [row for row in rows if row.position]
    judge = Judge(rows)
    locator = Locator()
    print(f"{f'{label}: {len(located)} addresses':<40}", *(f"{name:>9}" for name in OUTCOMES))
    total: Counter[str] = Counter()
    for name, wording in WORDINGS.items():
        counts: Counter[str] = Counter()
        for row in located:
            outcome = judge.outcome(locator, row, wording(row))
            counts[outcome] += 1
            if outcome in ("missed", "wrong") and counts[outcome] <= 2:
                print(f"  {outcome}: {wording(row)}")
        print(f"{name:<40}", *(f"{counts[outcome]:9}" for outcome in OUTCOMES), flush=True)
        total += counts
    print(f"{'All':<40}", *(f"{total[outcome]:9}" for outcome in OUTCOMES))


def brno_streets() -> list[str]:
    with outside_data("sites/brno_containers.csv").open(encoding="utf-8-sig") as file:
        return sorted({row["ulice"].strip() for row in DictReader(file)} - {""})


def town_file(code: int, town: str, streets: list[tuple[str, str]], size: int) -> str:
    """Each street is a part and a name, which may be empty. Its houses get made-up numbers."""
    chance = random.Random(code)
    in_part: Counter[tuple[str, str]] = Counter()
    in_street: Counter[str] = Counter()
    lines = [HEADER]
    for part, street in chance.choices(streets, k=size):
        kind = "č.ev." if chance.random() < 0.05 else "č.p."
        in_part[part, kind] += 1
        number = ";"
        if street and kind == "č.p.":
            has_letter = in_street[street] and chance.random() < 0.1
            in_street[street] += not has_letter
            number = f"{in_street[street]};{chance.choice('abce') if has_letter else ''}"
        position = f"{chance.uniform(5e5, 8e5):.2f};{chance.uniform(1e6, 1.15e6):.2f}"
        numbers = f"{kind};{in_part[part, kind]};{number};{25000 + code * 8}"
        lines.append(f"1;{code};{town};;;;;1;{part};1;{street};{numbers};{position};")
    return "\n".join(lines)


def numbered_brno() -> str:
    """The real files have no číslo orientační, and few long names of streets."""
    quarters = ["Líšeň", "Královo Pole", "Brno-město", "Staré Brno", "Židenice"]
    streets = [(quarters[at % 5], name) for at, name in enumerate(brno_streets())]
    return town_file(4400, "Brno", streets, 5000)


def made_up_name(chance: random.Random, endings: list[str]) -> str:
    syllables = [chance.choice("bdhklmnprstvzčřš") + chance.choice("aeiouy") for _ in range(2)]
    return "".join([*syllables, chance.choice(endings)]).capitalize()


def village_name(chance: random.Random) -> str:
    """One in fifty is a Lhota, as in the real country."""
    name = made_up_name(chance, ["nice", "vice", "nec", "lov", "šín", "slav", "řev"])
    if chance.random() < 0.02:
        return chance.choice(["Lhota", f"{name[:4]}ská Lhota", f"Lhota pod {name[:4]}nem"])
    return name


def city_file() -> str:
    chance = random.Random(1)
    parts = [village_name(chance) for _ in range(112)]
    names = {made_up_name(chance, ["nova", "lova", "cká", "vská"]) for _ in range(8000)}
    streets = [(chance.choice(parts), name) for name in [*sorted(names), *brno_streets()]]
    return town_file(1, "Praha", streets, CITY_ADDRESSES)


def country_files() -> Iterator[str]:
    """A fifth of the towns have streets, and half of those are the same hundred names."""
    chance = random.Random(2)
    names = brno_streets()
    for code in range(2, TOWNS + 1):
        town = village_name(chance)
        parts = [town, *(village_name(chance) for _ in range(chance.randrange(4)))]
        streets = [(part, "") for part in parts]
        if code % 5 == 0:
            picked = {*chance.sample(names[::12], 30), *chance.sample(names, 30)}
            streets += [(town, name) for name in sorted(picked)]
        yield town_file(code, town, streets, 1300 if code % 5 == 0 else 250)


@contextmanager
def longest_lock(label: str) -> Iterator[None]:
    began: list[float] = []
    held = [0.0]

    def on_begin(connection: Connection) -> None:
        if connection.get_execution_options().get("aso_writer"):
            began.append(time.perf_counter())

    def after_commit(_session: Any) -> None:
        held.append(time.perf_counter() - began.pop())

    event.listen(db.engine, "begin", on_begin)
    event.listen(db.session, "after_commit", after_commit)
    with timed(label):
        yield
    event.remove(db.engine, "begin", on_begin)
    event.remove(db.session, "after_commit", after_commit)
    print(f"{'  its longest write':<52} {max(held):7.2f} s", flush=True)


def lookup_clock() -> float:
    """CPU time where it is all this process's, since other work does not disturb that."""
    return time.process_time() if db.engine.name == "sqlite" else time.perf_counter()


def time_steps(label: str, addresses: list[tuple[str, str | None, str | None]]) -> None:
    seconds = []
    for start in range(0, len(addresses), STEP):
        began = lookup_clock()
        locator = Locator()
        for address in addresses[start : start + STEP]:
            locator.find(*address)
        seconds.append(lookup_clock() - began)
    print(f"{label:<44} median {median(seconds):.3f} s, longest {max(seconds):.3f} s", flush=True)


def time_lookups(city: list[Row], country: list[Row]) -> None:
    print(f"A step of {STEP} lookups")
    for where, rows in (("city", city), ("country", country)):
        for name in ("as ASO shows it", "the postal code for the town", "the village alone"):
            said = [WORDINGS[name](row) for row in rows]
            time_steps(f"  {where}, {name}", [(each.line, each.city, each.post) for each in said])
        misspelt = [(f"{row.name[:-2]}x{row.name[-1]} {row.short}", row.town, None) for row in rows]
        time_steps(f"  {where}, misspelt", list(misspelt))
    began = lookup_clock()
    for row in country[:20]:
        suggestions(f"{row.name} {row.short}")
    print(f"A suggestion: {(lookup_clock() - began) / 20:.3f} s")


def speed() -> None:
    city = city_file()
    for label in ("Loading a city", "Replacing it"):
        content = city.encode("cp1250")
        with longest_lock(label):
            load_register(content, lambda _: None)
    content = zipped(country_files())
    with longest_lock("Loading the other towns"):
        count = load_register(content, lambda _: None)
    print(f"{count + CITY_ADDRESSES} addresses in {TOWNS} towns")
    time_lookups(*samples(city))


def samples(city: str) -> tuple[list[Row], list[Row]]:
    """No two of the country's are in one town, which is the worst for a step."""
    chance = random.Random(3)
    header, *lines = city.splitlines()
    of_city = chance.sample(lines, 10 * STEP)
    of_country = []
    for text in islice(country_files(), 10 * STEP):
        of_country.append(chance.choice(text.splitlines()[1:]))
    in_city, in_country = (rows_of("\n".join([header, *each])) for each in (of_city, of_country))
    return list(in_city), list(in_country)


def main() -> None:
    parts = chosen_parts(["real", "numbered", "speed"])
    with new_office() as office, office.app.app_context():
        if "real" in parts:
            files = sorted(outside_data("ruian").glob("*.csv"))
            sweep("Real files", [file.read_text(encoding="utf-8") for file in files])
        if "numbered" in parts:
            sweep("Brno's streets", [numbered_brno()])
    if "speed" in parts:
        for postgres_url in each_database():
            with new_office(postgres_url) as office, office.app.app_context():
                speed()


if __name__ == "__main__":
    main()
