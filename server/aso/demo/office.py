"""What the made-up hauler's office has set up for itself."""

from aso.foundation.company.models import the_company
from aso.foundation.core.database import db
from aso.foundation.core.models import set_fields
from aso.records.accounts.models import User
from aso.records.customers.models import CustomerPlace
from aso.records.places.addresses import shown_address
from aso.records.places.editions import StreetName
from aso.records.places.matching import Locator
from aso.records.places.models import Address, AddressEdition, AddressMatch, Place, Street
from aso.records.preferences.models import Bookmark
from aso.work.imports.models import SavedMapping

COMPANY = {
    "name": "Hanácké svozy s.r.o.",
    "ico": "99900009",
    "dic": "CZ99900009",
    "street": "Kaplanova 61",
    "city": "Kroměříž",
    "postal_code": "767 01",
    "register_entry": (
        "Zapsáno v obchodním rejstříku u Krajského soudu v Brně, oddíl C, vložka 999000"
    ),
    "phone": "+420 573 000 100",
    "email": "fakturace@demo.example",
    "invoice_prefix": "FV",
    "iban": "CZ6508000000192000145399",
}


def seed_office(admin: User, places: list[Place], customer_id: int) -> None:
    company = the_company()
    set_fields(company, COMPANY)
    columns = {"customer": "Zákazník", "place": "Místo", "street": "Ulice", "city": "Obec"}
    db.session.add(company)
    db.session.add(
        SavedMapping(name="Jen adresář míst", mapping={"columns": columns, "values": {}})
    )
    db.session.add(
        Bookmark(user_id=admin.id, link="/statistics?groupBy=month", title="Čerpání po měsících")
    )
    _made_up_register(places)

    misspelt = f"{(places[0].street or '').rpartition(' ')[0][:-1]} 99"
    new = Place(name="Nová provozovna", street=misspelt, city=places[0].city)
    match = Locator().find(misspelt, new.city, None)
    candidates = [shown_address(address) for address in match.addresses]
    db.session.add(AddressMatch(place=new, candidates=candidates))
    db.session.add(CustomerPlace(customer_id=customer_id, pickup_place=new))


def _made_up_register(places: list[Place]) -> None:
    edition = AddressEdition(town_code=588296, is_current=True)
    db.session.add(edition)
    db.session.flush()
    streets: dict[str, Street] = {}
    for house_number, place in enumerate(places, 1001):
        name, _, number = (place.street or "").rpartition(" ")
        town = place.city or ""
        row = StreetName(edition.town_code, town, town, name).as_row(edition.id)
        street = streets.setdefault(name, Street(**row))
        numbers = {
            "house_number": str(house_number),
            "street_number": number,
            "postal_code": "76701",
        }
        db.session.add(Address(street=street, lat=place.lat, lon=place.lon, **numbers))
    db.session.flush()
