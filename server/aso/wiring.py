"""Who hears each event, in the order in which they hear it, and who answers each port."""

from aso.dispatch.roads import yard_distance
from aso.dispatch.routes import notifications as routes
from aso.dispatch.routes import round_fitting, working_day
from aso.foundation.core.events import hears, one_by_one
from aso.foundation.jobs import running as jobs
from aso.foundation.mail import sending as mail
from aso.foundation.mail.events import MailSettled
from aso.insight.waste_records import months as waste_months
from aso.money.charges import listeners as charges
from aso.money.charges import order_costs
from aso.money.charges.skips import distances
from aso.money.charges.skips import listeners as skip_charges
from aso.money.charges.skips import quotes as skip_quotes
from aso.money.charges.villages import listeners as villages
from aso.money.invoices import delivery as invoices
from aso.money.invoices import editing as invoice_editing
from aso.money.invoices.events import InvoiceIssued
from aso.money.payments import marking, settling
from aso.money.reminders import delivery as reminders
from aso.records.accounts import logins
from aso.records.accounts import mail as account_mail
from aso.records.accounts.events import DriverAvailabilityChanged, UserJoinedCustomer
from aso.records.customers import actions as customers
from aso.records.customers.events import CustomerActivationChanged, PlaceLinkChanged
from aso.records.fleet.events import DepotChanged
from aso.records.places.events import PlaceActivationChanged, PlaceAdded, PlacesMoved
from aso.records.services.events import (
    NeedOfTripChanged,
    PriceChanged,
    ServiceActivationChanged,
    WasteCodeChanged,
)
from aso.records.villages.events import CustomerFeesChanged, PopulationChanged
from aso.work.complaints import actions as complaints
from aso.work.complaints.events import ComplaintAnswered
from aso.work.customer_mail import listeners as customer_mail
from aso.work.customer_mail import replies as customer_replies
from aso.work.pickups import actions as pickups
from aso.work.pickups import overdue, state_rules
from aso.work.pickups.events import PickupsChanged
from aso.work.plans import reconcile as plans
from aso.work.plans.events import PlansChanged, PlansReconciled
from aso.work.rounds.events import RoundsChanged
from aso.work.skips import following as skips
from aso.work.skips import notifications as skip_notifications
from aso.work.skips import prices as skip_prices
from aso.work.skips.events import SkipHireChanged
from aso.work.usings import costs
from aso.work.usings import listeners as usings
from aso.work.usings.events import UsingChanged
from aso.work.weighings import listeners as weighings
from aso.work.weighings.events import SharesChanged

# Work is served only while its customer, its place, their link and its service are active.
_SERVING = (
    plans.reconcile_served_plans,
    usings.withdraw_or_revive_orders,
    skips.withdraw_or_revive_jobs,
    charges.lapse_or_revive_orders,
    customer_mail.watch_serving,
)

LISTENERS = {
    # Records.
    **hears(CustomerActivationChanged, one_by_one(customers.suspend_logins), *_SERVING),
    **hears(PlaceActivationChanged, *_SERVING),
    **hears(PlaceLinkChanged, *_SERVING),
    **hears(ServiceActivationChanged, *_SERVING, skip_charges.follow_active_services),
    **hears(NeedOfTripChanged, *_SERVING),
    **hears(PlaceAdded, one_by_one(customers.link_new_place)),
    **hears(PlacesMoved, one_by_one(routes.notify_drivers_of_places)),
    **hears(DepotChanged, one_by_one(routes.notify_drivers_of_depot)),
    **hears(
        DriverAvailabilityChanged,
        one_by_one(pickups.take_or_return_work),
        plans.reconcile_plans_of_drivers,
    ),
    **hears(UserJoinedCustomer, customer_mail.watch_logins),
    **hears(PriceChanged, charges.reprice, skip_charges.follow_rates),
    **hears(PopulationChanged, villages.follow_populations),
    **hears(CustomerFeesChanged, villages.follow_fees),
    **hears(
        WasteCodeChanged,
        one_by_one(weighings.follow_waste_code),
        one_by_one(waste_months.outdate_for_code),
        skip_charges.follow_waste_codes,
    ),
    # Work.
    **hears(PlansChanged, plans.reconcile_changed_plans),
    **hears(RoundsChanged, plans.reconcile_plans_of_rounds),
    **hears(
        PlansReconciled,
        one_by_one(usings.find_on_call_plans),
        one_by_one(charges.charge_fees),
        one_by_one(customer_mail.watch_plans),
    ),
    **hears(
        UsingChanged,
        # The charge comes first, since the confirmation names the price.
        one_by_one(charges.charge_order),
        one_by_one(customer_replies.confirm_order),
        customer_mail.watch_orders,
        round_fitting.fit_orders,
    ),
    **hears(
        PickupsChanged,
        one_by_one(plans.refuse_moves_that_lapse),
        one_by_one(weighings.refuse_cancelling_begun_work),
        one_by_one(plans.reconcile_after_people),
        one_by_one(usings.copy_from_pickups),
        one_by_one(skips.follow_jobs),
        one_by_one(weighings.follow_pickups),
        one_by_one(waste_months.outdate_for_pickups),
        one_by_one(complaints.reopen_when_repeat_falls_through),
        one_by_one(customer_mail.watch_pickups),
        one_by_one(charges.charge_changed_pickups),
        one_by_one(routes.notify_drivers_of_pickups),
        one_by_one(routes.announce_full_truck),
        one_by_one(routes.announce_settled_express),
    ),
    **hears(
        SkipHireChanged,
        skip_charges.follow_hires,
        one_by_one(customer_replies.confirm_skip_job),
        one_by_one(skip_notifications.announce_customers_request),
    ),
    **hears(
        SharesChanged,
        waste_months.outdate_for_shares,
        charges.follow_tickets,
        skip_charges.follow_tickets,
    ),
    **hears(ComplaintAnswered, customer_replies.answer_complaints),
    # Money.
    **hears(InvoiceIssued, settling.settle_after_issuing),
    # Mail.
    **hears(
        MailSettled,
        one_by_one(account_mail.show_outcome_on_user),
        one_by_one(invoices.note_delivery),
        one_by_one(reminders.note_delivery),
    ),
}


def connect_ports() -> None:
    jobs.actor_of_user.connect(logins.actor_of_user)
    mail.is_outdated.connect(reminders.is_mail_outdated)
    costs.costs_of_orders.connect(order_costs.costs_of_orders)
    skip_prices.prices_of_hire.connect(skip_quotes.prices_of_hire)
    distances.metres_from_yard.connect(yard_distance.metres_from_yard)
    overdue.drivers_still_out.connect(working_day.drivers_still_out)
    state_rules.objection_of_hire.connect(skips.objection_to_state)
    state_rules.end_of_drivers_day.connect(working_day.end_of_day)
    invoice_editing.mark_paid.connect(marking.mark_paid)
