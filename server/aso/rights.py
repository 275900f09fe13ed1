"""Every role's actions, rows and fields. What this table does not grant is denied."""

from typing import Any

from sqlalchemy import ColumnElement, select

from aso.accounts.models import User
from aso.billing.models import Charge
from aso.complaints.models import Complaint
from aso.core.actor import Actor
from aso.core.models import table
from aso.customers.models import Customer, CustomerPlace, Offer
from aso.fleet.models import DISPOSAL, Depot
from aso.invoices.models import Invoice
from aso.pickups.models import Pickup
from aso.places.models import Place
from aso.plans.models import Plan
from aso.routing.models import Route
from aso.services.models import Service
from aso.usings.models import Using
from aso.web.access import Grant, Rights
from aso.weighings.models import Weighing

READ = {"list", "read", "export"}
MANAGE = READ | {"create", "update", "delete", "bulk"}
DATED_TERMS = {"edit_change", "drop_change"}
REPORT = {"report", "report_many", "history"}

ADDRESS = {"street", "city", "postalCode"}
WORK = {"customerId", "customer", "pickupPlaceId", "pickupPlace", "serviceId", "service"}
SITE = ADDRESS | {"name", "lat", "lon", "windowFrom", "windowTo", "isActive"}
VISIT = WORK | {"date", "quantity", "kind", "state", "isExpress", "driverId", "driver", "servicePlanId"}
VISIT |= {"serviceUsingId", "reason", "reportedQuantity", "weightKg", "reportedAt", "isWithdrawn"}
ORDER = {"customerId", "pickupPlaceId", "serviceId", "date", "quantity", "isExpress", "note"}

STATISTICS = {"read", "aggregate", "export", "days", "failures"}
DOCUMENTS = {"pdf", "isdoc"}
TICKET = {"date", "time", "depotId", "wasteCode", "netKg", "number"}

OWN_ACCOUNT = Grant(
    READ | {"update"},
    rows=lambda me: User.id == me.id,
    reads={"fullname", "email", "role", "phone", "locale", "customerId", "isActive", "wantsReminders", "hasTotp"},
    writes={"phone", "locale", "wantsReminders"},
)
OWN_LOGIN = Grant({"logout", "change_password", "change_totp", "list_logins", "revoke"})


def _used_in(column: Any, table_name: str, field: str, **owner: int | None) -> ColumnElement[bool]:
    # A bare table, since a scoped query inside a scope would narrow itself.
    rows = select(table(table_name).c[field]).filter_by(**owner).correlate(None)
    condition: ColumnElement[bool] = column.in_(rows)
    return condition


def _offered_to(me: Actor) -> ColumnElement[bool]:
    agreed = [_used_in(Service.id, name, "service_id", customer_id=me.customer_id) for name in ("offers", "plans")]
    return Service.is_orderable | agreed[0] | agreed[1]


def _for_every_login(actions: set[str]) -> Rights:
    return Rights(admin=actions, driver=Grant(actions), customer=Grant(actions))


RIGHTS = {
    "system": Rights(anyone={"health", "installation", "openapi"}),
    "auth": Rights(
        anyone={"login", "refresh", "password", "check_link", "forgotten", "setup", "offer_totp"},
        admin={*OWN_LOGIN.actions, "create_token"},
        driver=OWN_LOGIN,
        customer=OWN_LOGIN,
    ),
    "users": Rights(User, admin=MANAGE | {"invite", "reset_totp", "log_out"}, driver=OWN_ACCOUNT, customer=OWN_ACCOUNT),
    "customers": Rights(
        Customer,
        admin=MANAGE | {"add_user"},
        customer=Grant(
            READ,
            rows=lambda me: Customer.id == me.customer_id,
            reads=ADDRESS
            | {"customerId", "customerName", "pickupPlaces", "ico", "dic", "country", "email", "phone", "isActive"},
        ),
    ),
    "pickupPlaces": Rights(
        Place,
        admin=MANAGE,
        driver=Grant(
            READ,
            rows=lambda me: _used_in(Place.id, "pickups", "pickup_place_id", driver_id=me.id),
            reads=SITE | {"accessNote"},
        ),
        # No access note: at a shared place it may speak of another customer.
        customer=Grant(
            READ,
            rows=lambda me: _used_in(Place.id, "customer_places", "pickup_place_id", customer_id=me.customer_id),
            reads=SITE,
        ),
    ),
    "customersPickupPlaces": Rights(
        CustomerPlace,
        admin=MANAGE | {"places", "unlink"},
        customer=Grant(
            READ | {"places"},
            rows=lambda me: CustomerPlace.customer_id == me.customer_id,
            reads=WORK | {"icp", "contactPhone"},
        ),
    ),
    "services": Rights(
        Service,
        admin=MANAGE | DATED_TERMS,
        customer=Grant(
            READ,
            rows=_offered_to,
            reads={
                "name",
                "price",
                "terms",
                "billBy",
                "unit",
                "vatRate",
                "expressSurcharge",
                "wasteCode",
                "containerLitres",
                "needsPickup",
                "isActive",
            },
        ),
    ),
    "offers": Rights(
        Offer,
        admin=MANAGE,
        customer=Grant(
            READ, rows=lambda me: Offer.customer_id == me.customer_id, reads=WORK | {"price", "validFrom", "validTo"}
        ),
    ),
    "servicePlans": Rights(
        Plan,
        admin=MANAGE | DATED_TERMS | {"preview", "preview_edit"},
        customer=Grant(
            READ,
            rows=lambda me: Plan.customer_id == me.customer_id,
            reads=WORK
            | {"rules", "quantity", "price", "monthlyFee", "terms", "currentTerms", "nextTerms"}
            | {"validFrom", "validTo", "pauses", "isEnded", "stoppedBy"},
        ),
    ),
    "serviceUsings": Rights(
        Using,
        admin=MANAGE,
        customer=Grant(
            READ | {"create", "delete", "orderable"},
            rows=lambda me: Using.customer_id == me.customer_id,
            reads=WORK | ORDER | {"price", "pickupId", "state", "isCancelled"},
            writes=ORDER,
        ),
    ),
    "pickups": Rights(
        Pickup,
        admin=READ | REPORT | {"update", "bulk", "assign", "review", "follow_up"},
        driver=Grant(READ | REPORT, rows=lambda me: Pickup.driver_id == me.id, reads=VISIT | {"note", "needsReview"}),
        customer=Grant(READ | REPORT, rows=lambda me: Pickup.customer_id == me.customer_id, reads=VISIT),
    ),
    "photos": Rights(admin={"upload", "read"}, driver=Grant({"upload", "read"}), customer=Grant({"read"})),
    "complaints": Rights(
        Complaint,
        admin=MANAGE | {"repeat"},
        customer=Grant(
            READ | {"create"},
            rows=lambda me: Complaint.customer_id == me.customer_id,
            reads=WORK | {"pickupId", "kind", "description", "createdAt", "answer", "isResolved", "serviceUsingId"},
            writes={"pickupId", "kind", "description"},
        ),
    ),
    "calendarFeed": Rights(anyone={"events"}, customer=Grant({"read", "renew", "revoke"})),
    "closures": Rights(admin=MANAGE | {"slide", "decide_holiday"}),
    "company": Rights(admin={"read", "update"}),
    "imports": Rights(admin={"upload", "preview", "start", "held_rows", "template"}),
    "importMappings": Rights(admin=MANAGE),
    "addresses": Rights(admin={"suggest", "read", "load", "locate"}),
    "addressMatches": Rights(admin=READ),
    "jobs": Rights(admin={"read", "file", "cancel"}),
    "audit": Rights(admin={"read"}),
    "search": _for_every_login({"read"}),
    "bookmarks": _for_every_login({"read", "create", "delete"}),
    # Drivers cannot list depots, but may name a site on a weighing.
    "depots": Rights(Depot, admin=MANAGE, driver=Grant(rows=lambda _: Depot.kind == DISPOSAL)),
    "weighings": Rights(
        Weighing,
        admin=MANAGE,
        driver=Grant(
            READ | {"create"},
            rows=lambda me: Weighing.driver_id == me.id,
            reads=TICKET | {"depot", "driverId", "driver", "pickupIds"},
            writes=TICKET | {"pickupIds"},
        ),
    ),
    "privacy": Rights(admin={"export", "anonymise"}),
    "mails": Rights(admin=READ | {"sending", "resume"}),
    "orderCosts": Rights(admin={"read"}, customer=Grant({"read"})),
    "vehicles": Rights(admin=MANAGE),
    "absences": Rights(admin=MANAGE),
    "board": Rights(
        admin={"read", "move", "order", "hand_over", "keep_drivers", "suggest"}
        | {"pin", "undo", "note_printed", "close", "check_retry", "check_load"}
    ),
    "bugReports": Rights(admin=MANAGE),
    "routes": Rights(
        Route,
        admin={"generate", "current", "line", "day", "plan", "apply"},
        driver=Grant({"generate", "current", "line", "day"}, rows=lambda me: Route.driver_id == me.id),
    ),
    "directions": Rights(admin={"read"}, driver=Grant({"read"})),
    "calendar": _for_every_login({"read", "holidays", "projected"}),
    "charges": Rights(
        Charge,
        admin=READ | {"total", "create", "list_failed_trips", "charge_failed_trip", "waive", "correct"},
        customer=Grant(
            READ | {"total"},
            rows=lambda me: Charge.customer_id == me.customer_id,
            reads=WORK
            | {
                "kind",
                "date",
                "month",
                "quantity",
                "weightKg",
                "unitPrice",
                "priceSource",
                "amount",
                "pickupId",
                "serviceUsingId",
                "servicePlanId",
                "invoiceId",
                "description",
                "isWaived",
                "isDifference",
            },
        ),
    ),
    "dashboard": Rights(admin={"read"}),
    "prices": Rights(admin={"quote", "reach", "raise_prices", "reach_of_rise"}, customer=Grant({"quote"})),
    "statistics": Rights(admin=STATISTICS | {"drivers"}, customer=Grant(STATISTICS)),
    "invoices": Rights(
        Invoice,
        admin=MANAGE - {"create"}
        | DOCUMENTS
        | {"closing", "run", "issue", "numbers", "issue_many", "credit", "pay", "send", "archive"},
        customer=Grant(
            READ | DOCUMENTS,
            rows=lambda me: (Invoice.customer_id == me.customer_id) & Invoice.number.is_not(None),
            reads={"number", "kind", "status", "customerId", "customer", "issueDate", "supplyDate", "dueDate", "note"}
            | {"variableSymbol", "net", "vat", "total", "creditedTotal", "correctedId", "paidOn"}
            | {"hasVat", "periodFrom", "periodTo"}
            | {"seller", "buyer", "lines", "rates"},
        ),
    ),
    "wasteCodes": Rights(admin=MANAGE | {"load"}),
    "wasteRecords": Rights(admin={"read", "export"}, customer=Grant({"read", "export"})),
}
