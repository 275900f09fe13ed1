"""A database of the first schema is upgraded where it stands, on either kind of database.

The release of that schema made `books-0001`, and `books-0001.invoices.json` is what it showed of
its issued invoices. It was left on 2 April 2027, with a fee that had shrunk after invoicing, a
draft of two months and a lapsed order.
"""

import json
import re

import pytest
from alembic import command
from sqlalchemy import MetaData, NullPool, create_engine, func, select

from aso.foundation.core.database import db, transaction
from aso.foundation.core.migrate import alembic_config, migrate
from aso.foundation.core.settings import settings
from aso.foundation.jobs.running import run_job
from aso.work.plans.reconcile import top_up
from tests.support.books import text_of_pdf
from tests.support.installation import CASES, MONDAY, new_environment, set_clock
from tests.support.spreadsheets import download
from tests.support.whole_company import opened
from tests.test_backups import admin_of, query, unpack

pytestmark = pytest.mark.both_databases

MARCH = "2027-03-31"


def load_into_postgres(path):
    with transaction(), create_engine(f"sqlite:///{path}", poolclass=NullPool).connect() as source:
        command.upgrade(alembic_config(), "0001")
        target, schema = db.session.connection(), MetaData()
        schema.reflect(target)
        for table in reversed(schema.sorted_tables):
            target.execute(table.delete())
        for table in schema.sorted_tables:
            for row in source.execute(table.select().order_by(*table.primary_key)).mappings():
                target.execute(table.insert().values(**row))
            if "id" in table.c and table.c.id.type.python_type is int:
                last = target.scalar(select(func.max(table.c.id))) or 0
                target.execute(select(func.setval(f"{table.name}_id_seq", last + 1, False)))


@pytest.fixture
def upgraded(empty, tmp_path, request):
    """Its parameter is SQL for what else the release had stored."""
    set_clock("2027-04-03")
    with opened(new_environment(tmp_path)) as app:
        with app.app_context():
            released = unpack(CASES / "books-0001.sql.gz", settings().sqlite_path)
            for statement in getattr(request, "param", ()):
                query(released, statement)
            if settings().postgres_url:
                load_into_postgres(released)
            migrate()
            top_up()
        yield app


def only_what_is_in(then, now):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return {name: only_what_is_in(value, now[name]) for name, value in then.items()}
    if isinstance(then, list):
        return [only_what_is_in(*pair) for pair in zip(then, now, strict=True)]
    return now


def test_invoices_routes_and_photos_open_whole(upgraded):
    admin = admin_of(upgraded)
    for then in json.loads((CASES / "books-0001.invoices.json").read_bytes()):
        path, amounts = f"invoices/{then['id']}", then.pop("isdocAmounts")
        assert only_what_is_in(then, admin.get(path)) == then
        assert re.findall(r">(-?\d+\.\d+)<", download(admin, f"{path}/isdoc").decode()) == amounts
        assert then["total"].replace(".", ",") in text_of_pdf(
            download(admin, f"{path}/pdf")
        ).replace(" ", "")
    [driver] = admin.get("users", role="Driver")
    route = admin.get("routes/current", driverId=driver["id"], date=MONDAY)
    assert (route["distanceM"], [stop["pickupIds"] for stop in route["stops"]]) == (
        14532,
        [[], [1], [2], []],
    )
    assert download(admin, "photos/1").startswith(b"\xff\xd8")
    terms = [
        (s["name"], s["billBy"], s["vatRate"], s["expressSurcharge"], s["wasteCode"])
        for s in admin.get("services")
    ]
    assert terms[1:] == [
        ("Papír", "quantity", 12, "50.00", "200101"),
        ("Suť", "weight", 21, None, None),
    ]


def test_the_books_go_on_from_where_they_were(upgraded):
    admin = admin_of(upgraded)
    [lapsed] = [order for order in admin.get("serviceUsings") if order["pickupId"] is None]
    admin.put(f"serviceUsings/{lapsed['id']}", {"note": "Stále neúčtovat"})
    assert admin.get("charges", serviceUsingId=lapsed["id"]) == []

    for path, body in (("invoices/run", {"toDate": MARCH}), ("invoices/issue", {"filter": {}})):
        job = admin.post(path, body, 202)
        with upgraded.app_context():
            run_job(job["id"])
    new = sorted(admin.get("invoices", issueDate="2027-04-03"), key=lambda each: each["number"])
    assert [(each["number"], each["periodFrom"], each["total"]) for each in new] == [
        ("FV20270147", MONDAY, "13.83"),
        ("FV20270148", MONDAY, "-2352.00"),
        ("FV20270149", "2027-02-01", "13.83"),
    ]
    assert new[0]["note"] == "Objednávka 17"

    # What is left of a released invoice of two months, part of which was credited, can still be
    # taken back.
    [invoice] = admin.get("invoices", number="FV20270145")
    note = admin.post(f"invoices/{invoice['id']}/credit", {"reason": "Oprava", "charges": "rebill"})
    assert (note["total"], admin.get(f"invoices/{invoice['id']}")["status"]) == (
        "-55.32",
        "credited",
    )


WAIVED_RISE = (
    "UPDATE plans SET valid_to = '2027-03-31'",
    "UPDATE plan_terms SET monthly_fee = 33000000",
    "INSERT INTO charges (key, kind, service_plan_id, date, month, amount, full_amount,"
    " is_waived, reason, customer_id, pickup_place_id, service_id, version)"
    " VALUES ('plan:1:2027-03:2:monthlyFee', 'monthlyFee', 1, '2027-03-31', '2027-03', 0, 2000000,"
    " 1, 'x', 2, 1, 1, 1)",
)


@pytest.mark.parametrize("upgraded", [WAIVED_RISE], indirect=True)
def test_the_waived_rise_of_an_invoiced_fee_gives_up_only_its_own_sum(upgraded):
    admin = admin_of(upgraded)

    def amounts():
        return sorted(charge["amount"] for charge in admin.get("charges", servicePlanId=1))

    assert amounts() == ["0.00", "3100.00"]
    admin.put("servicePlans/1", {"monthlyFee": 3800, "effectiveFrom": MONDAY})
    assert amounts() == ["0.00", "3100.00", "500.00"]
    admin.put("servicePlans/1", {"monthlyFee": 3100, "effectiveFrom": MONDAY})
    assert amounts() == ["0.00", "3100.00"]
