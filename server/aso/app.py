"""Wiring the packages into one Flask application."""

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_appbuilder import AppBuilder
from werkzeug.middleware.proxy_fix import ProxyFix

from aso.dispatch.board.api import BoardApi
from aso.dispatch.board.first_rounds_api import FirstRoundsApi
from aso.dispatch.board.planning_api import PlanningApi
from aso.dispatch.maps.api import RoadsApi
from aso.dispatch.routes.api import ArrivalApi, DirectionsApi, RouteApi
from aso.dispatch.week.api import WeekApi
from aso.dispatch.week.design.api import DesignApi
from aso.foundation.company.api import CompanyApi
from aso.foundation.core.database import connect_database, db
from aso.foundation.core.settings import Settings
from aso.foundation.jobs.api import JobApi
from aso.foundation.jobs.large_changes import LargeChangeApi
from aso.foundation.mail.api import MailApi
from aso.foundation.socket.api import serve_socket
from aso.foundation.web.api import Api
from aso.foundation.web.errors import answer_errors_as_problems
from aso.foundation.web.headers import add_safety_headers
from aso.foundation.web.logs import log_requests
from aso.foundation.web.pages import serve_pages
from aso.foundation.web.rates import limit_rates
from aso.foundation.web.system import SystemApi
from aso.insight.dashboard.api import DashboardApi
from aso.insight.desk.api import DeskApi
from aso.insight.margins.api import DisposalPriceApi, MarginApi, VehicleCostApi
from aso.insight.merging.api import MergeApi
from aso.insight.privacy.api import PrivacyApi
from aso.insight.search.api import SearchApi
from aso.insight.statistics.api import StatisticsApi
from aso.insight.waste_records.api import WasteCodeApi, WasteRecordApi
from aso.insight.waste_records.yearly_api import YearlyTonnesApi
from aso.money.charges.api import ChargeApi, OrderCostApi
from aso.money.charges.price_api import PriceApi
from aso.money.debts.api import AccountStatementApi, DebtorApi
from aso.money.invoices.api import InvoiceApi
from aso.money.payments.api import PaymentApi
from aso.money.payments.bank.api import BankApi
from aso.money.reminders.api import ReminderApi, ReminderPolicyApi
from aso.records.accounts.api import UserApi
from aso.records.accounts.auth_api import AuthApi
from aso.records.accounts.logins import actor_of_token
from aso.records.accounts.passwords import HASH_METHOD
from aso.records.accounts.security import Security, role_patterns
from aso.records.audit.api import AuditApi
from aso.records.customers.api import CustomerApi, CustomerPlaceApi
from aso.records.customers.ares_api import AresApi
from aso.records.customers.offer_api import OfferApi
from aso.records.feedback.api import BugReportApi
from aso.records.fleet.api import AbsenceApi, DepotApi, VehicleApi
from aso.records.notes.api import CustomerNoteApi
from aso.records.places.address_api import AddressApi, AddressMatchApi
from aso.records.places.api import PlaceApi
from aso.records.preferences.api import BookmarkApi
from aso.records.services.api import ServiceApi
from aso.records.villages.api import CustomerFeeApi, PopulationApi, TonneFeeApi
from aso.rights import PERMISSIONS, RIGHTS
from aso.wiring import LISTENERS, connect_ports
from aso.work.calendar.api import CalendarApi
from aso.work.calendar.feed import FeedApi
from aso.work.complaints.api import ComplaintApi
from aso.work.imports.api import ImportApi, ImportMappingApi
from aso.work.imports.runs_api import ImportRunApi
from aso.work.pickups.api import PickupApi
from aso.work.pickups.bin_exception_api import BinExceptionApi
from aso.work.pickups.photos import PhotoApi
from aso.work.plans.api import ClosureApi, PlanApi
from aso.work.rounds.api import RoundApi
from aso.work.skips.api import SkipHireApi, SkipStockApi
from aso.work.usings.api import UsingApi
from aso.work.weighings.api import WeighingApi
from aso.work.weighings.photos import WeighingPhotoApi

APIS: list[type[Api]] = [
    # Foundation.
    SystemApi,
    CompanyApi,
    JobApi,
    LargeChangeApi,
    MailApi,
    # Records.
    AuthApi,
    UserApi,
    CustomerApi,
    AresApi,
    CustomerNoteApi,
    PlaceApi,
    CustomerPlaceApi,
    AddressApi,
    AddressMatchApi,
    ServiceApi,
    OfferApi,
    PopulationApi,
    TonneFeeApi,
    CustomerFeeApi,
    DepotApi,
    VehicleApi,
    AbsenceApi,
    AuditApi,
    BookmarkApi,
    BugReportApi,
    # Work.
    PlanApi,
    ClosureApi,
    RoundApi,
    UsingApi,
    SkipHireApi,
    SkipStockApi,
    PickupApi,
    PhotoApi,
    BinExceptionApi,
    ComplaintApi,
    WeighingApi,
    WeighingPhotoApi,
    CalendarApi,
    FeedApi,
    ImportApi,
    ImportMappingApi,
    ImportRunApi,
    # Dispatch.
    RoadsApi,
    RouteApi,
    DirectionsApi,
    ArrivalApi,
    BoardApi,
    PlanningApi,
    WeekApi,
    DesignApi,
    FirstRoundsApi,
    # Money.
    PriceApi,
    OrderCostApi,
    ChargeApi,
    DebtorApi,
    AccountStatementApi,
    ReminderApi,
    ReminderPolicyApi,
    InvoiceApi,
    PaymentApi,
    BankApi,
    # Insight.
    DashboardApi,
    SearchApi,
    StatisticsApi,
    MarginApi,
    DisposalPriceApi,
    VehicleCostApi,
    WasteCodeApi,
    WasteRecordApi,
    YearlyTonnesApi,
    PrivacyApi,
    DeskApi,
    MergeApi,
]
MAX_BODY_BYTES = 1_000_000


class _ApiOnlyAppBuilder(AppBuilder):
    def _add_admin_views(self) -> None:
        pass

    def _add_global_static(self) -> None:
        pass


class _Json(DefaultJSONProvider):
    sort_keys = False


def create_app(settings: Settings) -> Flask:
    app = Flask("aso", static_folder=None)
    app.json = _Json(app)
    app.config.update(
        ASO=settings,
        ASO_RIGHTS=RIGHTS,
        ASO_PERMISSIONS=PERMISSIONS,
        ASO_LISTENERS=LISTENERS,
        APP_NAME="ASO",
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        FAB_ROLES=role_patterns(RIGHTS),
        FAB_CREATE_DB=False,
        FAB_UPDATE_PERMS=False,
        FAB_PASSWORD_HASH_METHOD=HASH_METHOD,
        # Checked for an unknown address, which must take as long as a known one.
        AUTH_DB_FAKE_PASSWORD_HASH_CHECK=f"{HASH_METHOD}$none$0",
    )
    connect_ports()
    log_requests(app)
    limit_rates(app)
    app.after_request(add_safety_headers)
    connect_database(app, settings)
    with app.app_context():
        builder = _ApiOnlyAppBuilder(app, db.session, security_manager_class=Security)  # type: ignore[arg-type]
        for api in APIS:
            builder.add_api(api)
    serve_socket(app, actor_of_token)
    serve_pages(app)
    answer_errors_as_problems(app)
    if settings.proxy_count:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxy_count, x_proto=0)  # type: ignore[method-assign]
    return app
