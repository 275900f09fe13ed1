"""Constraints on states and kinds"""

from aso.foundation.migrations.constraints import limit_values

revision = "0008"
down_revision = "0007"

_STATES = ["planned", "done", "failed", "cancelled"]
_REASONS = [
    "blocked",
    "notOut",
    "locked",
    "contaminated",
    "overweight",
    "damaged",
    "truckFull",
    "other",
]
_MAIL_ERRORS = [
    "unreachable",
    "insecure",
    "loginRefused",
    "senderRefused",
    "relayRefused",
    "deferred",
    "interrupted",
    "recipientRefused",
    "messageRefused",
    "expired",
]
_ALLOWED = {
    "ab_user": {"access": ["full", "dispatcher", "accountant", "viewer"]},
    "audit_entries": {"action": ["created", "changed", "deleted"]},
    "charges": {
        "kind": ["service", "express", "monthlyFee", "failedTrip", "manual"],
        "price_source": ["using", "plan", "offer", "list", "monthlyFee", "beforeBilling", "byHand"],
    },
    "complaints": {"kind": ["missed", "bad"]},
    "customers": {
        "invoice_detail": ["place", "service"],
        "vat_treatment": ["czechVat", "reverseCharge"],
    },
    "depots": {"kind": ["yard", "disposal"]},
    "invoices": {"kind": ["invoice", "creditNote"]},
    "jobs": {"status": ["queued", "running", "done", "failed", "cancelled"]},
    "mail_pauses": {"error_code": _MAIL_ERRORS},
    "mails": {"status": ["waiting", "sent", "failed"], "error_code": _MAIL_ERRORS},
    "pickups": {
        "kind": ["periodic", "onDemand", "extraordinary"],
        "state": _STATES,
        "reason": _REASONS,
    },
    "reports": {
        "state": _STATES,
        "outcome": ["applied", "provisional", "held", "accepted", "rejected", "superseded"],
        "reason": _REASONS,
    },
    "route_stops": {
        "kind": ["yard", "pickup", "disposal"],
        "fault": ["notCarried", "late", "overloaded", "unlocated", "offMap", "unreachable"],
    },
    "routes": {"travel": ["road", "straight"]},
    "service_terms": {"bill_by": ["quantity", "weight"]},
    "usings": {"state": _STATES},
}


def upgrade() -> None:
    for table, allowed in _ALLOWED.items():
        limit_values(table, allowed)
