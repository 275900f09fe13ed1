import pytest

from tests.support.company import PASSWORD

PERSON = {"fullname": "Petra Malá", "email": "petra@example.com"}


def test_a_customer_is_created_with_a_login(company, admin):
    customer = company.customer(addUserModel=PERSON, email="office@example.com")
    assert (customer["customerId"], customer["email"]) == (customer["id"], "office@example.com")
    company.anyone.call(
        "auth/password", {"token": customer["inviteUrl"].split("=")[1], "password": PASSWORD}
    )
    assert company.log_in(PERSON["email"]).ids("customers") == [customer["id"]]


def test_a_taken_login_address_creates_no_customer(admin):
    body = {"customerName": "Nová", "addUserModel": PERSON | {"email": "admin@example.com"}}
    assert admin.refused("customers", body)["addUserModel.email"] == "taken"
    assert admin.get("customers") == []


def test_another_user_is_added_to_a_customer(company, admin):
    customer = company.customer()
    added = admin.post(
        "customers/addUserToCustomer", {"customerId": customer["id"], "addUserModel": PERSON}
    )
    assert "?token=" in added["inviteUrl"]
    assert admin.ids("users", customerId=customer["id"]) == [added["id"]]


def test_places_are_linked_and_unlinked_by_body_or_query(company, admin):
    customer, first, second = company.customer(), company.place(), company.place()
    links = [
        {"customerId": customer["id"], "pickupPlaceId": place["id"]}
        for place in (first, second, second)
    ]
    for link in links:
        admin.post("customersPickupPlaces", link)
    assert admin.ids(f"customersPickupPlaces/pickupPlaces/{customer['id']}") == [
        first["id"],
        second["id"],
    ]
    admin.delete("customersPickupPlaces", body=links[0])
    assert admin.get(f"customers/{customer['id']}")["pickupPlaces"] == [
        {"id": second["id"], "name": second["name"]}
    ]
    admin.expect(200, "DELETE", "customersPickupPlaces", query=links[1])
    admin.delete("customersPickupPlaces", 404, links[1])


def test_a_deactivated_customers_logins_stop_until_it_is_restored(company, admin):
    customer = company.customer()
    login = company.user("Customer", customerId=customer["id"], email="petra@example.com")
    admin.delete(f"customers/{customer['id']}")
    assert admin.get(f"customers/{customer['id']}", 410)["code"] == "DEACTIVATED_USER"
    login.get("pickups", 401)
    company.anyone.post("auth/login", {"email": "petra@example.com", "password": PASSWORD}, 401)
    admin.call("customers/bulk", {"action": "restore", "ids": [customer["id"]]})
    company.log_in("petra@example.com")


@pytest.mark.both_databases
def test_names_sort_in_czech_order_and_are_found_without_accents(company, admin):
    names = [
        "Cibulka",
        "Čapek",
        "Horák",
        "Chalupa",
        "Ilk",
        "ruda",
        "Růžička",
        "Řezáč",
        "Zelený",
        "Žák",
    ]
    for name in sorted(names):
        company.customer(customerName=name, city=name)
    for field in ("customerName", "city"):
        assert [
            customer[field] for customer in admin.get("customers", sort=[field, "ASC"])
        ] == names
    assert [customer["customerName"] for customer in admin.get("customers", q="REZA")] == ["Řezáč"]


def test_null_clears_a_field(company, admin):
    customer = company.customer(phone="123", city="Brno")
    changed = admin.put(f"customers/{customer['id']}", {"phone": None})
    assert (changed["phone"], changed["city"]) == (None, "Brno")


@pytest.mark.both_databases
def test_links_are_saved_with_their_customer_or_not_at_all(company, admin):
    first, second, closed = (company.place()["id"] for _ in range(3))
    admin.delete(f"pickupPlaces/{closed}")
    customer = company.customer(linkPlaceIds=[first])
    plan = company.plan(
        {"customerId": customer["id"], "pickupPlaceId": first, "serviceId": company.service()["id"]}
    )
    path, edit = f"customers/{customer['id']}", {"phone": "777", "unlinkPlaceIds": [first]}
    assert admin.refused(path, edit | {"linkPlaceIds": [second, closed]}, "PUT") == {
        "linkPlaceIds": "inactive"
    }
    assert admin.get(path) == customer
    for _ in range(2):
        assert [
            place["id"]
            for place in admin.put(path, edit | {"linkPlaceIds": [second]})["pickupPlaces"]
        ] == [second]
    assert company.dates(plan) == []


def test_a_new_place_is_linked_in_the_same_call(company, admin):
    customer = company.customer()
    place = company.place(customerId=customer["id"])
    assert admin.ids(f"customersPickupPlaces/pickupPlaces/{customer['id']}") == [place["id"]]
    admin.delete(f"customers/{customer['id']}")
    assert admin.refused("pickupPlaces", {"name": "X", "customerId": customer["id"]}) == {
        "customerId": "inactive"
    }
