"""What each kind of caller may do. What these two tables do not grant is denied.

`PERMISSIONS` has the few things that business rules ask about. `RIGHTS` has each resource's
actions, rows and fields.
"""

from typing import Any

from sqlalchemy import ColumnElement, select

from aso.dispatch.routes.models import Route
from aso.foundation.core.actor import Actor, Permission, Profile, Role
from aso.foundation.core.models import table
from aso.foundation.jobs.models import Job, Upload
from aso.foundation.web.access import AllBut, Grant, Rights, office
from aso.insight.margins.models import DisposalPrice, VehicleCost
from aso.money.charges.models import Charge
from aso.money.invoices.models import Invoice
from aso.money.payments.models import Payment
from aso.money.reminders.models import Reminder
from aso.records.accounts.models import User
from aso.records.customers.models import Customer, CustomerPlace, Offer
from aso.records.fleet.models import Depot, DepotKind
from aso.records.places.models import Place
from aso.records.services.models import Service
from aso.records.villages.models import CustomerFee, Population, TonneFee
from aso.work.complaints.models import Complaint
from aso.work.pickups.models import BinException, Pickup
from aso.work.plans.models import Plan
from aso.work.skips.models import SkipHire
from aso.work.usings.models import Using
from aso.work.weighings.models import Weighing

PERMISSIONS = {
    Profile.FULL: set(Permission),
    Profile.DISPATCHER: {Permission.SEE_OFFICE, Permission.DISPATCH, Permission.SCHEDULE},
    Profile.ACCOUNTANT: {Permission.SEE_OFFICE, Permission.SET_PRICES},
    Profile.VIEWER: {Permission.SEE_OFFICE},
    Profile.DRIVER: set(),
    Profile.CUSTOMER: set(),
    Profile.ANYONE: set(),
}

# Actions. Each is the name of a method of the resource's API class.
READ = {"list", "read", "export"}
EDIT = READ | {"update", "bulk"}
MANAGE = EDIT | {"create", "delete"}
DATED_TERMS = {"edit_change", "drop_change"}
PREVIEW = {"preview", "preview_edit"}
FOLLOW = {"history", "under_way"}
REPORT = FOLLOW | {"report", "report_many"}
STATISTICS = {"read", "aggregate", "export", "days", "failures"}
OVERVIEW = {"read", "today", "next_day"}
DOCUMENTS = {"pdf", "isdoc"}
OWN_LOGIN = {"logout", "change_password", "change_totp", "list_logins", "revoke"}
FOLLOW_ROUTE = {"current", "line", "day"}
JOBS = {"read", "file", "cancel"}
IMPORT = {"upload", "preview", "start", "held_rows", "template"}
BOARD = (
    {"read", "days", "suggest", "check_retry", "check_load"}
    | {"move", "order", "pin", "hand_over", "keep_drivers", "keep_round", "undo"}
    | {"note_printed", "close"}
)
ROUNDS = (
    MANAGE
    | {"count_from_drivers", "make_from_drivers"}
    | {"week", "preview_move", "move", "preview_apply", "apply"}
    | {"design", "suggest"}
)
ANSWER = {"overview", "timeline"}
TAKE_ORDERS = ANSWER | {"usual", "days", "duplicates", "position", "order"}
HIRES = MANAGE | {"order_job", "availability"}
KEEP_CHARGES = READ | {
    "total",
    "create",
    "waive",
    "correct",
    "list_failed_trips",
    "charge_failed_trip",
}
KEEP_INVOICES = (
    EDIT
    | DOCUMENTS
    | {"total", "closing", "run", "numbers", "issue", "issue_many", "delete"}
    | {"credit", "pay", "send", "archive", "pohoda"}
)
BANK = {"count", "queue", "item", "match", "set_aside", "put_back", "queue_outgoing"}
KEEP_PAYMENTS = MANAGE | {"load_statement", "receipt"}
SEE_REMINDERS = READ | {"pdf", "preview", "preview_mail", "preview_pdf"}

# Fields, by their names in the API.
ADDRESS = {"street", "city", "postalCode"}
WORK = {"customerId", "customer", "pickupPlaceId", "pickupPlace", "serviceId", "service"}
SITE = ADDRESS | {"name", "lat", "lon", "windowFrom", "windowTo", "isActive"}
VISIT = (
    WORK
    | {"date", "quantity", "kind", "state", "isExpress", "driverId", "driver", "servicePlanId"}
    | {"serviceUsingId", "reason", "reportedQuantity", "weightKg", "reportedAt", "isWithdrawn"}
    | {"skipHireId", "skipAction", "skipNumber"}
    | {"missedBins"}
)
PLAN_PRICES = {"price", "monthlyFee", "quarterlyFee", "yearlyFee", "billing"} | {
    "pricePerInhabitant",
    "pricePerTonne",
}
ORDER = {"customerId", "pickupPlaceId", "serviceId", "date", "quantity", "isExpress", "note"}
TICKET = {"date", "time", "depotId", "wasteCode", "netKg", "number"}
SKIP_RATES = {
    "deliveryPrice",
    "pricePerKm",
    "pricePerTonne",
    "includedKg",
    "rentPerDay",
    "freeDays",
}
PREFERENCES = {"phone", "locale", "wantsReminders"}


def _is_me(me: Actor) -> ColumnElement[bool]:
    return User.id == me.id


def _is_my_job(me: Actor) -> ColumnElement[bool]:
    return Job.author_id == me.id


def _is_my_upload(me: Actor) -> ColumnElement[bool]:
    return Upload.author_id == me.id


def _used_in(column: Any, table_name: str, field: str, **owner: int | None) -> ColumnElement[bool]:
    # A bare table, since a scoped query inside a scope would narrow itself.
    rows = select(table(table_name).c[field]).filter_by(**owner).correlate(None)
    condition: ColumnElement[bool] = column.in_(rows)
    return condition


def _offered_to(me: Actor) -> ColumnElement[bool]:
    has_offer = _used_in(Service.id, "offers", "service_id", customer_id=me.customer_id)
    has_plan = _used_in(Service.id, "plans", "service_id", customer_id=me.customer_id)
    return Service.is_orderable | has_offer | has_plan


def _for_every_login(actions: set[str]) -> Rights:
    return Rights(office=office(actions), driver=Grant(actions), customer=Grant(actions))


def _costs(model: type) -> Rights:
    """What the work costs us is for those who see its money."""
    return Rights(model, full=office(MANAGE), accountant=office(MANAGE), viewer=office(READ))


def _kept_by_dispatchers(actions: set[str] = MANAGE) -> Rights:
    """The rest of the office only reads it."""
    return Rights(office=office(READ), full=office(actions), dispatcher=office(actions))


NOTHING = Grant()
OWN_ACCOUNT = Grant(
    READ | {"update"},
    rows=_is_me,
    reads=PREFERENCES | {"fullname", "email", "role", "customerId", "isActive", "hasTotp"},
    writes=PREFERENCES,
)

# `office` is the grant of each access that has none of its own in that line.
RIGHTS = {
    # Foundation.
    "system": Rights(anyone={"health", "installation", "openapi"}),
    "company": Rights(
        full=office({"read", "update"}),
        accountant=office(
            {"read", "update"}, writes=AllBut("iban", "totpRequiredFor", "photoDays")
        ),
        viewer=office({"read"}),
    ),
    # A job's result may hold anything that its author can see.
    "jobs": Rights(
        Job,
        full=office(JOBS),
        dispatcher=office(JOBS, rows=_is_my_job),
        accountant=office(JOBS, rows=_is_my_job),
    ),
    "largeChanges": Rights(office=office({"underway"})),
    "mails": Rights(
        office=office(READ | {"sending"}),
        full=office(READ | {"sending", "resume"}),
        dispatcher=office({"sending"}),
    ),
    # Records.
    "auth": Rights(
        anyone={"login", "refresh", "password", "check_link", "forgotten", "setup", "offer_totp"}
        | {"phone"},
        office=office(OWN_LOGIN | {"create_token"}),
        dispatcher=office(OWN_LOGIN),
        driver=Grant(OWN_LOGIN),
        customer=Grant(OWN_LOGIN),
    ),
    "users": Rights(
        User,
        office=office(READ | {"update"}, writes=PREFERENCES | {"fullname"}, writable_rows=_is_me),
        full=office(MANAGE | {"invite", "reset_totp", "log_out", "phone_code"}),
        dispatcher=office(
            READ | {"update"},
            rows=lambda me: _is_me(me) | (User.role == Role.DRIVER),
            writes=PREFERENCES | {"fullname"},
            writable_rows=_is_me,
        ),
        driver=OWN_ACCOUNT,
        customer=OWN_ACCOUNT,
    ),
    "ares": Rights(office=office({"read"}), viewer=NOTHING),
    "customers": Rights(
        Customer,
        full=office(MANAGE | {"add_user"}),
        dispatcher=office(
            MANAGE, writes=AllBut("addUserModel", "vatTreatment", "isReminderExempt")
        ),
        # With all that an invoice needs, since a closing stops at a customer who lacks it.
        accountant=office(
            EDIT,
            writes={"isReminderExempt"}
            | ADDRESS
            | {"country", "ico", "dic", "vatTreatment", "dueDays", "invoiceDetail", "orderNumber"},
        ),
        viewer=office(READ),
        customer=Grant(
            READ,
            rows=lambda me: Customer.id == me.customer_id,
            reads=ADDRESS
            | {"customerId", "customerName", "pickupPlaces", "ico", "dic", "country"}
            | {"email", "phone", "isActive", "balance", "overdueSince", "orderNumber"},
        ),
    ),
    "customerNotes": Rights(
        office=office({"create", "upload", "file", "update", "delete"}), viewer=office({"file"})
    ),
    "pickupPlaces": Rights(
        Place,
        office=office(READ),
        full=office(MANAGE),
        dispatcher=office(MANAGE),
        driver=Grant(
            READ,
            rows=lambda me: _used_in(Place.id, "pickups", "pickup_place_id", driver_id=me.id),
            reads=SITE | {"accessNote"},
        ),
        # No access note: at a shared place it may speak of another customer.
        customer=Grant(
            READ,
            rows=lambda me: _used_in(
                Place.id, "customer_places", "pickup_place_id", customer_id=me.customer_id
            ),
            reads=SITE,
        ),
    ),
    "customersPickupPlaces": Rights(
        CustomerPlace,
        office=office(READ | {"places"}),
        full=office(MANAGE | {"places", "unlink"}),
        dispatcher=office(MANAGE | {"places", "unlink"}),
        customer=Grant(
            READ | {"places"},
            rows=lambda me: CustomerPlace.customer_id == me.customer_id,
            reads=WORK | {"icp", "contactPhone"},
        ),
    ),
    "addresses": Rights(
        office=office({"read"}),
        full=office({"suggest", "read", "load", "locate"}),
        dispatcher=office({"suggest", "read", "load", "locate"}),
    ),
    "addressMatches": Rights(office=office(READ)),
    "services": Rights(
        Service,
        office=office(READ),
        full=office(MANAGE | DATED_TERMS),
        accountant=office(MANAGE | DATED_TERMS),
        customer=Grant(
            READ,
            rows=_offered_to,
            reads={"name", "unit", "containerLitres", "needsPickup", "isSkip", "isActive"}
            | SKIP_RATES
            | {"price", "terms", "billBy", "vatRate", "expressSurcharge", "wasteCode"}
            | {"weightFrom"},
        ),
    ),
    "offers": Rights(
        Offer,
        full=office(MANAGE),
        accountant=office(MANAGE),
        viewer=office(READ),
        customer=Grant(
            READ,
            rows=lambda me: Offer.customer_id == me.customer_id,
            reads=WORK | SKIP_RATES | {"price", "validFrom", "validTo"},
        ),
    ),
    "populations": Rights(
        Population,
        office=office(READ),
        full=office(MANAGE),
        accountant=office(MANAGE),
        customer=Grant(
            READ,
            rows=lambda me: Population.customer_id == me.customer_id,
            reads={"customerId", "customer", "validFrom", "inhabitants"},
        ),
    ),
    "tonneFees": Rights(
        TonneFee, full=office(MANAGE), accountant=office(MANAGE), viewer=office(READ)
    ),
    # A customer sees theirs, with the rates, beside their tonnes.
    "customerFees": Rights(
        CustomerFee, full=office(MANAGE), accountant=office(MANAGE), viewer=office(READ)
    ),
    "depots": Rights(
        Depot,
        office=office(READ),
        full=office(MANAGE),
        dispatcher=office(MANAGE),
        # Drivers cannot list depots, but may name a site on a weighing.
        driver=Grant(rows=lambda _: Depot.kind == DepotKind.DISPOSAL),
    ),
    "vehicles": _kept_by_dispatchers(),
    "absences": _kept_by_dispatchers(),
    # It shows the history only of what the caller may read.
    "audit": Rights(office=office({"read"})),
    "bookmarks": _for_every_login({"read", "create", "delete"}),
    "bugReports": Rights(
        full=office(MANAGE),
        dispatcher=office({"create"}),
        accountant=office(READ | {"create"}),
        viewer=office(READ),
    ),
    # Work.
    "servicePlans": Rights(
        Plan,
        full=office(MANAGE | DATED_TERMS | PREVIEW),
        dispatcher=office(MANAGE | DATED_TERMS | PREVIEW, writes=AllBut(*PLAN_PRICES, "billFrom")),
        accountant=office(
            EDIT | DATED_TERMS | PREVIEW,
            writes=PLAN_PRICES | {"billFrom", "effectiveFrom"},
        ),
        viewer=office(READ),
        customer=Grant(
            READ,
            rows=lambda me: Plan.customer_id == me.customer_id,
            reads=WORK
            | PLAN_PRICES
            | {"rules", "quantity", "terms", "currentTerms", "nextTerms"}
            | {"validFrom", "validTo", "pauses", "isEnded", "stoppedBy"},
        ),
    ),
    "closures": _kept_by_dispatchers(MANAGE | {"slide", "decide_holiday"}),
    "rounds": Rights(
        office=office(READ | {"week"}), full=office(ROUNDS), dispatcher=office(ROUNDS)
    ),
    "serviceUsings": Rights(
        Using,
        full=office(MANAGE),
        dispatcher=office(MANAGE, writes=AllBut("price")),
        accountant=office(EDIT, writes={"price"}),
        viewer=office(READ),
        customer=Grant(
            READ | {"create", "delete", "orderable"},
            rows=lambda me: Using.customer_id == me.customer_id,
            reads=WORK | ORDER | {"price", "pickupId", "state", "isCancelled"},
            writes=ORDER,
        ),
    ),
    "skipHires": Rights(
        SkipHire,
        office=office(READ),
        full=office(HIRES),
        dispatcher=office(
            HIRES, reads=AllBut("earned", "unpricedCount"), writes=AllBut("price", *SKIP_RATES)
        ),
        accountant=office(EDIT, writes=SKIP_RATES | {"price", "distanceKm"}),
        customer=Grant(
            READ | {"create", "delete", "order_job", "availability"},
            rows=lambda me: SkipHire.customer_id == me.customer_id,
            reads=WORK
            | {"date", "note", "skipNumber", "state", "pickupId", "nextJob"}
            | SKIP_RATES
            | {"price", "distanceKm"}
            | {"deliveredOn", "removedOn"},
            writes={"customerId", "pickupPlaceId", "serviceId", "date", "note"},
        ),
    ),
    "skipStocks": _kept_by_dispatchers(),
    "pickups": Rights(
        Pickup,
        office=office(READ | FOLLOW),
        full=office(EDIT | REPORT | {"assign", "review", "follow_up"}),
        dispatcher=office(EDIT | REPORT | {"assign", "review", "follow_up"}),
        driver=Grant(
            READ | REPORT,
            rows=lambda me: Pickup.driver_id == me.id,
            reads=VISIT | {"note", "needsReview"},
        ),
        customer=Grant(
            READ | REPORT, rows=lambda me: Pickup.customer_id == me.customer_id, reads=VISIT
        ),
    ),
    "binExceptions": Rights(
        BinException,
        office=office(READ),
        full=office(READ | {"note"}),
        dispatcher=office(READ | {"note"}),
        driver=Grant({"note"}),
        customer=Grant(
            READ,
            rows=lambda me: BinException.customer_id == me.customer_id,
            reads=WORK | {"date", "pickupId", "house", "reason", "bins"},
        ),
    ),
    "photos": Rights(
        office=office({"read"}),
        full=office({"upload", "read", "delete"}),
        dispatcher=office({"upload", "read"}),
        driver=Grant({"upload", "read"}),
        customer=Grant({"read"}),
    ),
    "complaints": Rights(
        Complaint,
        office=office(READ),
        full=office(MANAGE | {"repeat"}),
        dispatcher=office(MANAGE | {"repeat"}),
        customer=Grant(
            READ | {"create"},
            rows=lambda me: Complaint.customer_id == me.customer_id,
            reads=WORK
            | {
                "pickupId",
                "kind",
                "description",
                "createdAt",
                "answer",
                "isResolved",
                "serviceUsingId",
            },
            writes={"pickupId", "kind", "description"},
        ),
    ),
    "weighings": Rights(
        Weighing,
        office=office(READ),
        full=office(MANAGE | {"fix_share"}),
        dispatcher=office(MANAGE | {"fix_share"}),
        accountant=office(READ | {"fix_share"}),
        driver=Grant(
            READ | {"create"},
            rows=lambda me: Weighing.driver_id == me.id,
            reads=TICKET | {"depot", "driverId", "driver", "pickupIds"},
            writes=TICKET | {"pickupIds"},
        ),
    ),
    "weighingPhotos": Rights(
        office=office({"list", "read"}),
        full=office({"list", "read", "upload", "delete"}),
        dispatcher=office({"list", "read", "upload"}),
        driver=Grant({"list", "read", "upload"}),
    ),
    "calendar": _for_every_login({"read", "holidays", "projected"}),
    "calendarFeed": Rights(
        anyone={"events"},
        customer=Grant({"read", "renew", "revoke", "read_place", "renew_place", "revoke_place"}),
    ),
    # A file that would set a price or a service is refused to those who may not.
    "imports": Rights(
        Upload,
        full=office(IMPORT),
        dispatcher=office(IMPORT, rows=_is_my_upload),
    ),
    "importRuns": Rights(full=office({"recent", "undo"}), dispatcher=office({"recent", "undo"})),
    "importMappings": _kept_by_dispatchers(),
    # Dispatch.
    "board": Rights(office=office({"read", "days"}), full=office(BOARD), dispatcher=office(BOARD)),
    "roads": Rights(full=office({"read", "upload", "download", "rebuild"})),
    "routes": Rights(
        Route,
        office=office(FOLLOW_ROUTE),
        full=office(FOLLOW_ROUTE | {"generate", "collect", "plan", "apply"}),
        dispatcher=office(FOLLOW_ROUTE | {"generate", "collect", "plan", "apply"}),
        driver=Grant(
            FOLLOW_ROUTE | {"generate", "collect"}, rows=lambda me: Route.driver_id == me.id
        ),
    ),
    "directions": Rights(office=office({"read"}), driver=Grant({"read"})),
    "arrivals": _for_every_login({"read"}),
    # Money.
    "prices": Rights(
        office=office({"quote", "reach", "raise_prices", "reach_of_rise"}),
        dispatcher=office({"quote"}),
        viewer=office({"quote"}),
        customer=Grant({"quote"}),
    ),
    "orderCosts": Rights(office=office({"read"}), customer=Grant({"read"})),
    "charges": Rights(
        Charge,
        full=office(KEEP_CHARGES),
        accountant=office(KEEP_CHARGES),
        viewer=office(READ | {"total"}),
        customer=Grant(
            READ | {"total"},
            rows=lambda me: Charge.customer_id == me.customer_id,
            reads=WORK
            | {"kind", "date", "month", "description", "quantity", "weightKg", "inhabitants"}
            | {"unitPrice", "priceSource", "amount", "isWaived", "isDifference"}
            | {"billOn", "billing"}
            | {"isByTicket", "billedKg", "tickets"}
            | {"pickupId", "serviceUsingId", "servicePlanId", "invoiceId"}
            | {"skipHireId", "skipUnits", "classedAs"},
        ),
    ),
    "invoices": Rights(
        Invoice,
        full=office(KEEP_INVOICES),
        accountant=office(KEEP_INVOICES),
        viewer=office(READ | DOCUMENTS | {"total", "closing", "pohoda"}),
        customer=Grant(
            READ | DOCUMENTS | {"total"},
            rows=lambda me: (Invoice.customer_id == me.customer_id) & Invoice.number.is_not(None),
            reads={"number", "kind", "status", "customerId", "customer", "note", "correctedId"}
            | {"issueDate", "supplyDate", "dueDate", "periodFrom", "periodTo", "paidOn"}
            | {"variableSymbol", "net", "vat", "total", "creditedTotal", "balance", "hasVat"}
            | {"orderNumber", "seller", "buyer", "lines", "rates"},
        ),
    ),
    # A statement also shows wages, so viewers do not see it.
    "bank": Rights(full=office(BANK), accountant=office(BANK)),
    "payments": Rights(
        Payment,
        full=office(KEEP_PAYMENTS),
        accountant=office(KEEP_PAYMENTS),
        viewer=office(READ | {"receipt"}),
        customer=Grant(
            READ | {"receipt"},
            rows=lambda me: Payment.customer_id == me.customer_id,
            reads={"kind", "date", "amount", "rounding", "method", "variableSymbol", "effect"}
            | {"customerId", "customer", "allocations", "reversedOn", "receiptNumber"},
        ),
    ),
    "debtors": Rights(office=office({"list", "total", "export"}), dispatcher=NOTHING),
    "accountStatements": Rights(
        office=office({"read", "pdf"}), dispatcher=NOTHING, customer=Grant({"read", "pdf"})
    ),
    "reminders": Rights(
        Reminder,
        full=office(SEE_REMINDERS | {"send", "print_waiting"}),
        accountant=office(SEE_REMINDERS | {"send", "print_waiting"}),
        viewer=office(SEE_REMINDERS),
    ),
    "reminderPolicy": Rights(
        full=office({"read", "update"}),
        accountant=office({"read", "update"}),
        viewer=office({"read"}),
    ),
    # Insight.
    "dashboard": Rights(office=office(OVERVIEW | {"month"}), dispatcher=office(OVERVIEW)),
    "search": _for_every_login({"read"}),
    "statistics": Rights(
        office=office(STATISTICS | {"drivers"}), dispatcher=NOTHING, customer=Grant(STATISTICS)
    ),
    "margins": Rights(office=office({"read", "export"}), dispatcher=NOTHING),
    "disposalPrices": _costs(DisposalPrice),
    "vehicleCosts": _costs(VehicleCost),
    "wasteCodes": Rights(
        office=office(READ), full=office(MANAGE | {"load"}), accountant=office(MANAGE | {"load"})
    ),
    "wasteRecords": Rights(
        office=office({"read", "export"}), dispatcher=NOTHING, customer=Grant({"read", "export"})
    ),
    "yearlyTonnes": Rights(
        office=office({"read", "export"}), dispatcher=NOTHING, customer=Grant({"read", "export"})
    ),
    "desk": Rights(office=office(ANSWER), full=office(TAKE_ORDERS), dispatcher=office(TAKE_ORDERS)),
    "merging": Rights(full=office({"preview", "merge"})),
    "privacy": Rights(full=office({"export", "anonymise"})),
}
