"""Which fields each table's history keeps. A field that is not named here stays out of it."""

from collections.abc import Collection
from dataclasses import dataclass

from aso.records.services.skip_rates import SKIP_RATES


@dataclass(frozen=True)
class History:
    # Attributes of the model.
    fields: Collection[str]
    # Of these it keeps that they changed, and never their values.
    secrets: Collection[str] = ()
    # False for a table that ASO derives, whose history has only what an action notes by hand.
    is_automatic: bool = True

    def keeps(self, attribute: str) -> bool:
        return attribute in self.fields or attribute in self.secrets


# The formatter would give each name a line.
# fmt: off
HISTORIES = {
    # Foundation.
    "company": History(
        {
            "name", "ico", "dic", "street", "city", "postal_code", "register_entry", "iban",
            "starts_as_vat_payer", "vat_switches", "due_days", "totp_required_for",
            "invoice_prefix", "first_numbers", "photo_days", "email", "phone", "website",
        },
    ),
    "mails": History({"created_at", "recipient", "subject", "status", "error"}, is_automatic=False),
    # Records.
    "ab_user": History(
        {
            "name", "email", "role", "access", "phone", "locale", "customer_id", "wants_reminders",
            "active",
        },
        secrets={"password", "totp_secret"},
    ),
    "customers": History(
        {
            "name", "ico", "dic", "street", "city", "postal_code", "country", "email", "phone",
            "due_days", "invoice_detail", "vat_treatment", "note", "external_id", "is_active",
            "is_reminder_exempt", "pickup_places", "order_number",
            "merged_into_id", "merged_from", "attachment",
        },
    ),
    "places": History(
        {
            "name", "street", "city", "postal_code", "lat", "lon", "access_note", "window_from",
            "window_to", "external_id", "is_active",
        },
    ),
    "customer_places": History({"customer_id", "pickup_place_id", "icp", "contact_phone"}),
    "services": History(
        {
            "name", "unit", "vat_exemption", "container_litres", "typical_kg", "minutes",
            "needs_pickup", "is_orderable", "is_active", "prices", "terms", "bill_by", "vat_rate",
            "express_surcharge", "waste_code", "weight_from", "is_skip", "standing_days",
            "posting_code", "cost_centre",
        },
    ),
    "offers": History(
        {"customer_id", "service_id", "price", "valid_from", "valid_to", *SKIP_RATES},
    ),
    "populations": History({"customer_id", "valid_from", "inhabitants"}),
    "tonne_fees": History({"name", "service_ids", "rates"}),
    "customer_fees": History(
        {"customer_id", "fee_id", "valid_from", "valid_to", "quota_tonnes", "used_tonnes"},
    ),
    "depots": History(
        {
            "name", "kind", "lat", "lon", "open_from", "open_to", "unload_minutes", "service_ids",
            "icz", "is_active",
        },
    ),
    "vehicles": History(
        {
            "name", "service_ids", "yard_id", "capacity_kg", "capacity_litres", "compaction",
            "skip_slots", "empty_skip_slots",
            "shift_from", "shift_to", "break_minutes", "driver_id", "is_active",
        },
    ),
    "absences": History({"driver_id", "from_date", "to_date", "stand_in_id", "note"}),
    "bug_reports": History({"created_at", "page", "description", "is_resolved"}),
    # Work.
    "plans": History(
        {
            "customer_id", "pickup_place_id", "service_id", "terms", "valid_from", "valid_to",
            "bill_from", "pauses", "driver_id", "weekday_drivers", "note", "external_id",
            "is_day_fixed",
        },
    ),
    "rounds": History(
        {
            "name", "weekday", "weeks", "vehicle_id", "driver_id", "service_plan_ids",
            "effective_from", "valid_to",
        },
        is_automatic=False,
    ),
    "closures": History(
        {
            "date", "moved_to", "service_ids", "pickup_place_ids", "note", "slide_of",
        },
    ),
    "usings": History(
        {
            "customer_id", "pickup_place_id", "service_id", "date", "quantity", "price",
            "is_express", "is_cancelled", "note",
        },
    ),
    "skip_hires": History(
        {
            "customer_id", "pickup_place_id", "service_id", "date", "state", "skip_number", "note",
            "price", "distance_km", *SKIP_RATES,
        },
    ),
    "skip_stocks": History({"container_litres", "owned"}),
    "pickups": History(
        {
            "customer_id", "pickup_place_id", "service_id", "kind", "date", "quantity",
            "is_express", "note", "driver_id", "is_pinned", "needs_review", "reason", "reported_at",
            "reported_quantity", "weight_kg", "photos", "missed_bins", "fixed_kg",
        },
        is_automatic=False,
    ),
    "bin_exceptions": History(
        {
            "customer_id", "pickup_place_id", "service_id", "pickup_id", "date", "house", "reason",
            "bins",
        },
    ),
    "complaints": History(
        {
            "customer_id", "pickup_place_id", "service_id", "pickup_id", "kind", "description",
            "created_at", "answer", "is_resolved", "service_using_id",
        },
    ),
    "weighings": History(
        {
            "date", "time", "depot_id", "driver_id", "waste_code", "net_kg", "number", "is_chosen",
            "duplicate_id", "photos",
        },
    ),
    "disposal_prices": History({"depot_id", "waste_code", "valid_from", "price_per_tonne"}),
    "vehicle_costs": History({"vehicle_id", "valid_from", "cost_per_km", "cost_per_hour"}),
    "saved_mappings": History({"name", "mapping"}),
    # Money.
    "charges": History(
        {
            "customer_id", "pickup_place_id", "service_id", "kind", "date", "description",
            "quantity", "weight_kg", "unit_price", "price_source", "amount", "is_waived", "reason",
            "driver_id", "invoice_id",
        },
        is_automatic=False,
    ),
    "invoices": History(
        {
            "customer_id", "kind", "number", "variable_symbol", "issue_date", "supply_date",
            "due_date", "note", "net", "vat", "total", "corrected_id", "credited_total", "sent_at",
            "send_error", "paid_on", "balance", "order_number",
        },
    ),
    "payments": History(
        {
            "kind", "customer_id", "date", "amount", "method", "variable_symbol", "note",
            "reversed_on", "receipt_number", "allocations",
        },
    ),
    "reminders": History({"customer_id", "date", "step", "amount", "status"}, is_automatic=False),
    "reminder_policy": History({"steps", "pause_days"}),
    # Insight.
    "waste_codes": History({"code", "name", "is_hazardous"}),
}
# fmt: on
