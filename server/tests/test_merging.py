import pytest
from sqlalchemy import UniqueConstraint, select

from aso.foundation.core.database import db
from aso.insight.merging.tables import WITH_RULES_OF_THEIR_OWN, customer_columns
from tests.support.books import ADDRESS
from tests.support.importing import run_import, table
from tests.support.installation import MONDAY
from tests.support.stepping import use_steps_of
from tests.support.whole_company import fill


def merge(admin, emptied_id, kept_id, status=200):
    return admin.post(f"customers/{emptied_id}/merge", {"intoId": kept_id}, status)


def tables_of(app, customer_id):
    with app.app_context():
        return {
            column.table.name
            for column in customer_columns()
            if db.session.scalar(select(column).where(column == customer_id))
        }


def test_every_table_with_a_customers_id_is_handled(app):
    """A new table moves by its foreign key. One that fails here needs a rule in `merging`."""
    for column in customer_columns():
        own = column.table
        unique = [each for each in own.constraints if isinstance(each, UniqueConstraint)]
        unique += [own.primary_key, *(index for index in own.indexes if index.unique)]
        if any(column.name in each.columns for each in unique):
            assert own.name in WITH_RULES_OF_THEIR_OWN
    named = {each.name for each in db.metadata.sorted_tables if "customer_id" in each.c}
    assert named - {column.table.name for column in customer_columns()} == {"waste_sums"}


@pytest.mark.both_databases
def test_nothing_of_a_whole_company_stays_with_the_emptied_customers(company, admin):
    fill(company)
    cost, ids = company.cost(), admin.ids("customers")
    kept = company.customer(**ADDRESS)["id"]
    before = set().union(*(tables_of(company.app, id) for id in ids))
    for id in ids:
        merge(admin, id, kept)
        assert tables_of(company.app, id) == set()
    assert tables_of(company.app, kept) == before
    assert (admin.ids("customers"), company.cost()) == ([kept], cost)


@pytest.mark.both_databases
@pytest.mark.parametrize("step", [1, 100])
def test_work_goes_on_and_a_shared_place_is_linked_once(company, admin, step, monkeypatch):
    use_steps_of(step, monkeypatch)
    kept = company.customer(customerName="Jan Novák")
    emptied = company.customer(customerName="Novák Jan", phone="777123456", externalId="Z1")
    shared, service = company.place(), company.service()
    works = [company.work(each, shared, service) for each in (kept, emptied)]
    works += [company.work(emptied), company.work(emptied)]
    admin.post(
        "customersPickupPlaces",
        {"customerId": emptied["id"], "pickupPlaceId": shared["id"], "icp": "1"},
    )
    plans = [company.plan(work) for work in works]
    login = company.user("Customer", customerId=emptied["id"], email="jan@example.com")
    pickup_ids = admin.ids("pickups")

    preview = admin.get(f"customers/{emptied['id']}/merge", intoId=kept["id"])
    assert (preview["moved"]["plans"], preview["sharedPlaces"], preview["doubledPlans"]) == (
        3,
        1,
        1,
    )
    merge(admin, emptied["id"], kept["id"])

    company.go_to(MONDAY)
    assert admin.ids("pickups", customerId=kept["id"]) == pickup_ids
    assert not any(admin.get(f"servicePlans/{plan['id']}")["stoppedBy"] for plan in plans)
    [link] = admin.get("customersPickupPlaces", pickupPlaceId=shared["id"])
    assert (link["customerId"], link["icp"]) == (kept["id"], "1")
    joined = admin.get(f"customers/{kept['id']}")
    assert (joined["phone"], joined["externalId"]) == ("777123456", "Z1")
    login.get("pickups", 401)
    assert company.log_in("jan@example.com").ids("pickups") == pickup_ids
    [left] = admin.get("customers", id=emptied["id"])
    assert (left["isActive"], left["mergedIntoId"]) == (False, kept["id"])
    history = admin.get("audit", resource="customers", recordId=kept["id"])
    assert "Novák Jan" in [change["after"] for each in history for change in each["changes"]]


def test_one_account_settles_both_and_issued_invoices_keep_their_buyer(company, admin, books):
    owing, paying = books.billed(100), books.billed(200)
    books.pay(paying, "300")
    for invoice in (owing, paying):
        books.done(books.work({"id": invoice["customerId"]}))
    assert len(books.draft()) == 2

    merge(admin, owing["customerId"], paying["customerId"])
    assert (books.owed_by(paying), books.balance(owing)) == ("63.00", "63.00")
    assert admin.get(f"invoices/{owing['id']}")["buyer"] == owing["buyer"]
    [draft] = [each for each in admin.get("invoices") if not each["number"]]
    assert (draft["customerId"], draft["net"]) == (paying["customerId"], "200.00")


def test_the_kept_customers_terms_hold_where_both_have_some(company, admin, books):
    service = company.service(100)
    kept, emptied = books.work(service=service), books.work(service=service)
    march = {"validFrom": MONDAY, "validTo": "2027-03-31"}
    rates = [{"validFrom": "2027-01-01", "price": 1700}]
    fee = admin.post(
        "tonneFees", {"name": "Skládka", "serviceIds": [service["id"]], "rates": rates}
    )
    for work, price, days in ((kept, 80, march), (emptied, 90, {"validFrom": "2027-01-01"})):
        whose = {"customerId": work["customerId"]}
        admin.post("offers", whose | days | {"serviceId": service["id"], "price": price})
        admin.post("populations", whose | {"validFrom": MONDAY, "inhabitants": price})
        quota = {"quotaTonnes": 5} if work is emptied else {}
        admin.post("customerFees", whose | days | quota | {"feeId": fee["id"]})
    pickup = books.done(emptied)

    merge(admin, emptied["customerId"], kept["customerId"])
    offers = sorted(
        (each["validFrom"], each["validTo"], each["price"]) for each in admin.get("offers")
    )
    assert offers == [
        ("2027-01-01", "2027-02-28", "90.00"),
        (MONDAY, "2027-03-31", "80.00"),
        ("2027-04-01", None, "90.00"),
    ]
    assert admin.get("charges", pickupId=pickup["id"], kind="service")[0]["amount"] == "80.00"
    assert [each["inhabitants"] for each in admin.get("populations")] == [80]
    assert [float(each["quotaTonnes"]) for each in admin.get("customerFees")] == [5, 5, 5]


def test_an_exemption_from_reminders_outlives_the_merge(company, admin):
    emptied, kept = company.customer(isReminderExempt=True), company.customer()
    merge(admin, emptied["id"], kept["id"])
    assert admin.get(f"customers/{kept['id']}")["isReminderExempt"] is True


def test_merging_again_changes_nothing_and_other_second_steps_are_refused(company, admin):
    first, second, third = (company.customer()["id"] for _ in range(3))
    merge(admin, first, first, 422)
    merge(admin, first, second)
    merge(admin, first, second)
    assert len(admin.get(f"desk/customers/{second}/timeline")["entries"]) == 1
    assert merge(admin, second, first, 409)["code"] == "CUSTOMER_MERGED"
    assert merge(admin, first, third, 409)["code"] == "CUSTOMER_MERGED"
    admin.put(f"customers/{first}", {"isActive": True}, 409)
    merge(admin, second, third)
    assert admin.get("customers", id=first)[0]["mergedIntoId"] == third


@pytest.mark.parametrize("icos", [("", ""), ("00079065", "44992785")])
def test_a_later_import_finds_the_kept_customer_under_both_names(company, admin, icos):
    rows = [
        {"customer": "Obec Lhota", "ico": icos[0]},
        {"customer": "OÚ Lhota", "ico": icos[1], "place": "Škola"},
    ]
    run_import(company, table(*rows))
    kept, emptied = sorted(admin.ids("customers"))
    merge(admin, emptied, kept)
    report = run_import(company, table(*reversed(rows)))
    assert (report["problems"], set(report["created"].values())) == ([], {0})
    assert [each["customerName"] for each in admin.get("customers")] == ["Obec Lhota"]


def test_the_emptied_customers_name_and_phone_find_the_kept_one(company, admin):
    kept = company.customer(customerName="Jan Novák", phone="608555111")
    emptied = company.customer(customerName="Pekárna U Mostu", phone="777123456")
    merge(admin, emptied["id"], kept["id"])
    for words in ("777 123 456", "u mostu"):
        [group] = admin.get(f"search?q={words}")
        assert group["items"] == [
            {
                "title": "Jan Novák",
                "detail": "Pekárna U Mostu",
                "link": f"/customers/{kept['id']}/show",
            }
        ]


def test_no_payment_lands_on_the_emptied_customer(company, admin):
    emptied, kept = company.customer(), company.customer()
    merge(admin, emptied["id"], kept["id"])
    payment = {"customerId": emptied["id"], "date": MONDAY, "amount": "100"}
    assert admin.post("payments", payment, 409)["code"] == "CUSTOMER_MERGED"
