"""Wiring the packages into one Flask application."""

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask_appbuilder import AppBuilder
from werkzeug.middleware.proxy_fix import ProxyFix

from aso.accounts.api import UserApi
from aso.accounts.auth_api import AuthApi
from aso.accounts.logins import actor_of_token
from aso.accounts.passwords import HASH_METHOD
from aso.accounts.security import Security, role_patterns
from aso.audit.api import AuditApi
from aso.billing.api import ChargeApi, PriceApi
from aso.billing.order_costs import OrderCostApi
from aso.calendar.api import CalendarApi
from aso.calendar.feed import FeedApi
from aso.company.api import CompanyApi
from aso.complaints.api import ComplaintApi
from aso.core.database import connect_database, db
from aso.core.settings import Settings
from aso.customers.api import CustomerApi, CustomerPlaceApi, OfferApi
from aso.dashboard.api import DashboardApi
from aso.feedback.api import BugReportApi
from aso.fleet.api import AbsenceApi, DepotApi, VehicleApi
from aso.imports.api import ImportApi, ImportMappingApi
from aso.invoices.api import InvoiceApi
from aso.jobs.api import JobApi
from aso.mail.api import MailApi
from aso.notifications.socket import serve_socket
from aso.pickups.api import PickupApi
from aso.pickups.photos import PhotoApi
from aso.places.address_api import AddressApi, AddressMatchApi
from aso.places.api import PlaceApi
from aso.plans.api import ClosureApi, PlanApi
from aso.preferences.api import BookmarkApi
from aso.privacy.api import PrivacyApi
from aso.rights import PERMISSIONS, RIGHTS
from aso.routing.api import DirectionsApi, RouteApi
from aso.routing.board_api import BoardApi
from aso.search.api import SearchApi
from aso.services.api import ServiceApi
from aso.statistics.api import StatisticsApi
from aso.usings.api import UsingApi
from aso.waste.api import WasteCodeApi, WasteRecordApi
from aso.web.api import Api
from aso.web.errors import answer_errors_as_problems
from aso.web.headers import add_safety_headers
from aso.web.logs import log_requests
from aso.web.pages import serve_pages
from aso.web.rates import limit_rates
from aso.web.system import SystemApi
from aso.weighings.api import WeighingApi
from aso.wiring import LISTENERS, connect_ports

APIS: list[type[Api]] = [
    *(SystemApi, AuthApi, UserApi, CustomerApi, PlaceApi, CustomerPlaceApi, ServiceApi, OfferApi),
    *(PlanApi, ClosureApi, UsingApi, PickupApi, DepotApi, VehicleApi, RouteApi, DirectionsApi),
    *(CalendarApi, ChargeApi, PriceApi, StatisticsApi, DashboardApi, BugReportApi),
    *(
        AbsenceApi,
        BoardApi,
        PhotoApi,
        ComplaintApi,
        FeedApi,
        WeighingApi,
        MailApi,
        OrderCostApi,
        InvoiceApi,
        WasteCodeApi,
        WasteRecordApi,
        PrivacyApi,
    ),
    *(CompanyApi, SearchApi, BookmarkApi, AuditApi, JobApi, ImportApi, ImportMappingApi, AddressApi, AddressMatchApi),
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
