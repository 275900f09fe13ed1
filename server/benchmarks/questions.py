"""Every call that reads, found in the API's own table of calls, and what to ask of it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

from sqlalchemy import func, select

from aso.foundation.core import clock
from aso.foundation.core.actor import Access, Profile, Role
from aso.foundation.core.database import db, transaction
from aso.foundation.core.models import table
from aso.foundation.web.access import rights
from aso.foundation.web.api import Api, Call
from aso.foundation.web.collection import Collection
from aso.foundation.web.schemas import instance_of
from aso.records.accounts.actions import NewUser, create_user
from benchmarks import large
from benchmarks.company import Office
from benchmarks.paperwork import add_paperwork

CUSTOMER_ID = 1
_DRIVER_EMAIL = "0@example.com"
_FIRST_PAGE = {"range": "[0,24]"}
# Whose id the path takes, where that is not the resource's own.
_TABLES_OF_IDS = {
    "customersPickupPlaces.places": "customers",
    "privacy.export": "customers",
    "calendarFeed": "places",
}

Query = dict[str, object]


@dataclass(frozen=True)
class Question:
    # The resource and the action, and after them what sets it apart from their other questions.
    name: str
    profile: Profile


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict[str, str]


def prepare(office: Office, size: large.Size) -> dict[Question, Request]:
    """Builds a company, and gives what each kind of caller may ask of it."""
    with office.app.app_context():
        large.build(size)
    add_paperwork(office, CUSTOMER_ID)
    return requests_to(office, _add_logins(office))


def requests_to(office: Office, tokens: dict[Profile, str]) -> dict[Question, Request]:
    [driver] = office.call(f"users?email={_DRIVER_EMAIL}")
    office.call("routes/generate", {"driverId": driver["id"]})
    as_customer = {"Authorization": f"Bearer {tokens[Profile.CUSTOMER]}"}
    feed = office.client.put("/api/calendarFeed", headers=as_customer).get_json()
    feed_token = feed["url"].partition("token=")[2]
    with office.app.app_context():
        examples = _Examples(driver["id"], feed_token)
        requests = {}
        for api, action, call in reading_calls(office):
            line = rights()[api.resource_name]
            for profile, token in tokens.items():
                if action in line.of(profile).actions or action in line.anyone:
                    for name, path in _paths(api, action, call, examples):
                        headers = {"Authorization": f"Bearer {token}"}
                        requests[Question(name, profile)] = Request(path, headers)
        return requests


def reading_calls(office: Office) -> Iterator[tuple[Api, str, Call]]:
    for api in office.app.extensions["appbuilder"].baseviews:
        if isinstance(api, Api):
            for action, call in api.calls().items():
                if call.method == "GET":
                    yield api, action, call


def _add_logins(office: Office) -> dict[Profile, str]:
    """Gives a token for each."""
    users = {
        Profile(access): NewUser(
            name=access, email=f"{access}@example.com", role=Role.ADMIN, access=access
        )
        for access in Access
    }
    users[Profile.CUSTOMER] = NewUser(
        name="Customer", email="customer@example.com", role=Role.CUSTOMER, customer_id=CUSTOMER_ID
    )
    with office.app.app_context(), transaction():
        for user in users.values():
            create_user(user)
    emails = {profile: user.email for profile, user in users.items()}
    emails[Profile.DRIVER] = _DRIVER_EMAIL
    return {profile: office.token_of(email) for profile, email in emails.items() if email}


class _Examples:
    """Records and parameters that the office, the first driver and the first customer all know."""

    def __init__(self, driver_id: int, feed_token: str) -> None:
        self._driver_id = driver_id
        today = clock.today()
        self.week: Query = {"fromDate": today - timedelta(days=7), "toDate": today}
        self.month: Query = {"fromDate": today - timedelta(days=30), "toDate": today}
        self.parameters: Query = self.month | {
            "date": today,
            "driverId": driver_id,
            "q": "misto 000",
            "format": "csv",
            "token": feed_token,
            "serviceId": self.id_in("services"),
            "of": "listPrice",
            "pickupId": self.id_in("pickups"),
            "id": [self.id_in("usings")],
            "resource": "customers",
            "recordId": CUSTOMER_ID,
        }

    def id_in(self, table_name: str) -> int:
        columns = table(table_name).c
        owners = {"customer_id": CUSTOMER_ID, "driver_id": self._driver_id}
        is_theirs = [columns[name] == id for name, id in owners.items() if name in columns]
        # The latest invoice is a real one.
        pick = func.max if table_name == "invoices" else func.min
        return db.session.scalar(select(pick(columns.id)).where(*is_theirs)) or 1


def _paths(api: Api, action: str, call: Call, examples: _Examples) -> Iterator[tuple[str, str]]:
    name = f"{api.resource_name}.{action}"
    path = f"{api.route_base}{call.path}"
    if "<int:id>" in path:
        own_table = api.model.__table__.name if isinstance(api, Collection) else api.resource_name
        table_name = _TABLES_OF_IDS.get(name) or _TABLES_OF_IDS.get(api.resource_name, own_table)
        path = path.replace("<int:id>", str(examples.id_in(table_name)))
    for variant, query in _queries(api, action, call, examples).items():
        yield f"{name} {variant}".strip(), f"{path}?{_encoded(query)}"


def _queries(api: Api, action: str, call: Call, examples: _Examples) -> dict[str, Query]:
    """A list is asked for a page, an export for a week and a report for a month."""
    if isinstance(api, Collection) and action == "list":
        return {"": {**_FIRST_PAGE}, "search": {**_FIRST_PAGE, "q": examples.parameters["q"]}}
    if isinstance(api, Collection) and action == "export":
        return {"": {"format": "csv", **(examples.week if "fromDate" in api.filters else {})}}
    if call.takes:
        taken = {field.data_key for field in instance_of(call.takes).fields.values()}
        query = {name: value for name, value in examples.parameters.items() if name in taken}
        if api.resource_name == "invoices":
            query["toDate"] = large.month_to_close()
        return {"": query}
    # These take the filters of a list.
    if api.resource_name == "calendar" or (api.resource_name, action) == ("charges", "total"):
        return {"": examples.month}
    return {"": {}}


def _encoded(query: Query) -> str:
    """A list can only travel inside `filter`."""
    lists = {name: value for name, value in query.items() if isinstance(value, list)}
    plain = {name: value for name, value in query.items() if name not in lists}
    return urlencode(plain | {"filter": json.dumps(lists)} if lists else plain)
