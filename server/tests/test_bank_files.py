"""Reading bank statements, and refusing those that cannot be trusted."""

import os
from decimal import Decimal
from random import Random

import pytest
from sqlalchemy import func, select

from aso.foundation.core.database import db
from aso.foundation.core.models import table
from aso.foundation.core.problems import Problem
from aso.money.payments.bank.reading import MAX_BYTES, OwnAccounts, read_statements
from tests.support.statements import WRITERS, Move, camt, details, entry, fio, gpc

OWN = OwnAccounts(["19-2000145399/0800"])
STRANGER = "CZ5508000000001234567899"
MOVES = [
    Move("1872.61", "20270001", message="Svoz za únor"),
    Move("-350", name="Čerpací stanice"),
    Move("-120.50", "77", is_reversal=True),
    Move("40", is_reversal=True),
]


def items_in(content):
    return [item for statement in read_statements(content, OWN) for item in statement.items]


def facts_in(content):
    return [
        (i.date, i.amount, i.variable_symbol or "", i.account, i.name, i.is_reversal)
        for i in items_in(content)
    ]


def facts_of(moves):
    return [(m.day, m.amount, m.symbol, f"{m.number}/0100", m.name, m.is_reversal) for m in moves]


def refusal_of(content):
    with pytest.raises(Problem) as raised:
        read_statements(content, OWN)
    return raised.value.code, raised.value.errors


def resaved(content, *changes, encoding="cp1250"):
    text = content.decode("utf-8-sig")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text.encode(encoding)


FILES = {
    "gpc": gpc(MOVES),
    "gpc with other reversal codes": gpc(MOVES, reversal_codes="34"),
    "gpc with accounts in the inner format": gpc(MOVES, is_inner=True),
    "gpc of two days": gpc(MOVES[:1]) + gpc(MOVES[1:]) + b"\x1a",
    "gpc from an editor": gpc(MOVES).decode("cp1250").replace("\r", "").encode("utf-8-sig"),
    "camt": camt(MOVES),
    "camt of version 8": resaved(
        camt(MOVES, version="08"),
        ("<Sts>BOOK</Sts>", "<Sts><Cd>BOOK</Cd></Sts>"),
        ("<Nm>", "<Pty><Nm>"),
        ("</Nm>", "</Nm></Pty>"),
        encoding="utf-16",
    ),
    "fio": fio(MOVES),
    "fio from a spreadsheet": resaved(
        fio(MOVES),
        ("\n", ";;\r\n"),
        ("01.03.2027", "1. 3. 2027"),
        ("1872,61", "1\u00a0872,61 Kč"),
        (";0100;", ";100;"),
    ),
    "fio with commas": resaved(fio(MOVES), (",", "."), (";", ","), encoding="utf-8"),
    "fio from internet banking": resaved(
        fio(MOVES),
        ("iban;CZ6508000000192000145399", '"Výpis č. 3/2027 z účtu ""19-2000145399/0800"""'),
        ("accountId;", "x;"),
        ("openingBalance;", "Počáteční stav účtu k 01.03.2027: "),
        ("closingBalance;", "Koncový stav účtu k 01.03.2027: "),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_items(name):
    assert facts_in(FILES[name]) == facts_of(MOVES)
    assert items_in(FILES[name])[0].message == "Svoz za únor"


def test_a_batch_is_its_payments_with_the_symbol_in_any_of_its_places():
    parts = [Move(10, "0011"), Move(20), Move(30, message="Faktura VS: 33"), Move(40)]
    parts.append(Move(50, message="VS 51 a VS 52"))
    references = ["", "VS22/SS/KS0308", "", "/VS/44/SS//KS/", ""]
    batch = entry(Move(150), "".join(map(details, parts, references)))
    items = items_in(camt(parts, entries=[batch]))
    assert [item.amount for item in items] == [10, 20, 30, 40, 50]
    assert [item.variable_symbol for item in items] == ["11", "22", "33", "44", None]


def test_a_batch_that_differs_from_its_parts_stays_whole():
    whole = Move(25)
    batch = entry(whole, details(Move(10, "1")) + details(Move(20, "2")))
    [item] = items_in(camt([whole], entries=[batch]))
    assert (item.amount, item.variable_symbol) == (25, None)


def test_xml_with_entities_is_refused():
    declared = ("<Document", '<!DOCTYPE Document [<!ENTITY who "Novák">]><Document')
    assert refusal_of(resaved(camt(MOVES), declared))[0] == "STATEMENT_FORMAT"


@pytest.mark.parametrize("write", WRITERS)
def test_a_statement_must_be_ours_and_add_up(write):
    code, errors = refusal_of(write(MOVES, iban=STRANGER))
    assert (code, errors["account"][:10]) == ("STATEMENT_ACCOUNT", "1234567899")
    lines = write(MOVES).splitlines(keepends=True)
    without_one = b"".join(line for line in lines if str(MOVES[1].id).encode() not in line)
    assert refusal_of(without_one) == ("STATEMENT_UNBALANCED", {"difference": "350.00"})


def test_a_refusal_names_its_cause():
    in_euros = (camt(MOVES, currency="EUR"), fio(MOVES, currency="EUR"))
    for content in (*in_euros, gpc(MOVES).replace(b"00203", b"00978")):
        assert refusal_of(content) == ("STATEMENT_CURRENCY", {"currency": "EUR"})
    american = resaved(fio(MOVES), ("01.03.2027", "3/1/2027"))
    assert refusal_of(american) == ("STATEMENT_DAMAGED", {"line": "9"})
    assert refusal_of(fio(MOVES).partition(b"\n\n")[2])[0] == "STATEMENT_INCOMPLETE"
    for content in (b"", b"%PDF-1.7\x00\xff", b"<html/>"):
        assert refusal_of(content)[0] == "STATEMENT_FORMAT"


def damage(random, content):
    at, to = sorted(random.randrange(len(content)) for _ in range(2))
    lines = content.splitlines(keepends=True)
    line = random.randrange(len(lines))
    return random.choice(
        [
            content[:at],
            content[at:],
            content[:at] + content[to:],
            content[:at] + random.randbytes(random.randrange(1, 4)) + content[at + 1 :],
            content[:at] + bytes([random.choice(b'0123456789;"<-\n\0')]) + content[at + 1 :],
            b"".join(lines[:line] + lines[line + 1 :]),
            b"".join(lines[: line + 1] + lines[line:]),
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("ASO_TEST_SEEDS", 1))))
def test_a_damaged_file_is_refused_with_nothing_stored_or_keeps_its_sums(app, books, admin, seed):
    random = Random(seed)
    refused = {}
    for write in WRITERS:
        for _ in range(100):
            content = damage(random, write(MOVES))
            try:
                amounts = [item.amount for item in items_in(content)]
            except Problem as problem:
                refused[write, problem.code] = content
            else:
                # Only a name, a symbol or the like was hit, which nothing can tell.
                assert amounts == [Decimal(move.amount) for move in MOVES], content
    assert len(refused) > 6
    for (_, code), content in refused.items():
        assert admin.post("payments/import", status=422, data=content)["code"] == code
    with app.app_context():
        for name in ("payments", "bank_items", "uploads", "jobs"):
            assert db.session.scalar(select(func.count()).select_from(table(name))) == 0


def test_a_file_has_a_limit_and_needs_the_companys_account(admin):
    admin.post("payments/import", status=413, data=bytes(MAX_BYTES + 1))
    refusal = admin.post("payments/import", status=422, data=gpc(MOVES))
    assert refusal["code"] == "STATEMENT_ACCOUNT"
